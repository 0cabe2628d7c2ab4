# NVCC and CUDAFLAGS compile the CUDA sources, and link.
NVCC = nvcc
CUDAFLAGS = -arch=sm_80 -rdc=true
CPPFLAGS = -MMD -MP

app: main.o answer.o kernel.o scale.o
	$(NVCC) $(CUDAFLAGS) $^ -o $@

%.o: %.cu
	$(NVCC) $(CUDAFLAGS) $(CPPFLAGS) -c $< -o $@

-include *.d
