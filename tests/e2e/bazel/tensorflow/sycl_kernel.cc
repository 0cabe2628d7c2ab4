#include <sycl/sycl.hpp>

int SyclSquare(int value) {
  {
    sycl::buffer<int> buffer(&value, 1);
    sycl::queue().submit([&](sycl::handler& handler) {
      auto element = buffer.get_access<sycl::access::mode::read_write>(handler);
      handler.single_task<class Square>([=] { element[0] *= element[0]; });
    });
  }
  return value;
}
