project('sample', 'c', 'cpp', 'cuda')

answer = static_library('answer', 'answer.c', pic: false)
executable(
  'app',
  'main.cpp',
  'kernel.cu',
  'scale.cu',
  cuda_args: ['-arch=sm_80', '-rdc=true'],
  link_args: ['-arch=sm_80', '-rdc=true'],
  link_with: answer,
)
