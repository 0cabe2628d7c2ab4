// Queries over a table of sales, built from Thrust algorithms, CUB's device-wide primitives and a
// kernel that uses CUB's block-wide ones.

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/for_each.h>
#include <thrust/sort.h>

#include <algorithm>
#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/device/device_histogram.cuh>
#include <numeric>
#include <vector>

#include "workload.h"

namespace sales {

constexpr int kMaxCents = 10000;
constexpr int kThreads = 128;
constexpr int kItemsPerThread = 4;
constexpr int kPageSize = kThreads * kItemsPerThread;

// One row for each sale, stored by column.
struct Table {
  thrust::device_vector<int> customer;
  thrust::device_vector<int> cents;

  int rows() const { return static_cast<int>(cents.size()); }
};

struct Discount {
  int threshold;
  int percent;

  __host__ __device__ void operator()(int& cents) const {
    if (cents >= threshold) cents -= cents * percent / 100;
  }
};

template <typename T>
T* Raw(thrust::device_vector<T>& values) {
  return thrust::raw_pointer_cast(values.data());
}

template <typename T>
const T* Raw(const thrust::device_vector<T>& values) {
  return thrust::raw_pointer_cast(values.data());
}

// Groups the rows by customer, and keeps each customer's rows in their order.
void SortByCustomer(Table& table) {
  thrust::stable_sort_by_key(table.customer.begin(), table.customer.end(), table.cents.begin());
}

void ApplyDiscount(Table& table, Discount discount) {
  thrust::for_each(table.cents.begin(), table.cents.end(), discount);
}

// How many sales fall in each of `bands` equal ranges of price.
thrust::device_vector<int> PriceBands(const Table& table, int bands) {
  thrust::device_vector<int> counts(bands);
  size_t bytes = 0;
  const auto histogram = [&](void* scratch) {
    CUDA_CHECK(cub::DeviceHistogram::HistogramEven(scratch, bytes, Raw(table.cents), Raw(counts),
                                                   bands + 1, 0, kMaxCents, table.rows()));
  };
  histogram(nullptr);  // Only sets `bytes`.
  workload::DeviceBuffer<char> scratch(bytes);
  histogram(scratch.get());
  CUDA_CHECK(cudaDeviceSynchronize());
  return counts;
}

__global__ void __launch_bounds__(kThreads)
    PageBalanceKernel(const int* cents, int* balance, int rows) {
  using Load = cub::BlockLoad<int, kThreads, kItemsPerThread, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Scan = cub::BlockScan<int, kThreads>;
  using Store = cub::BlockStore<int, kThreads, kItemsPerThread, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  __shared__ union {
    Load::TempStorage load;
    Scan::TempStorage scan;
    Store::TempStorage store;
  } shared;

  const int first = blockIdx.x * kPageSize;
  const int count = min(rows - first, kPageSize);
  int items[kItemsPerThread];
  Load(shared.load).Load(cents + first, items, count, 0);
  __syncthreads();
  Scan(shared.scan).InclusiveSum(items, items);
  __syncthreads();
  Store(shared.store).Store(balance + first, items, count);
}

// A running total that starts again every kPageSize rows.
thrust::device_vector<int> PageBalance(const Table& table) {
  thrust::device_vector<int> balance(table.rows());
  PageBalanceKernel<<<workload::CeilDiv(table.rows(), kPageSize), kThreads>>>(
      Raw(table.cents), Raw(balance), table.rows());
  CUDA_CHECK(cudaGetLastError());
  return balance;
}

}  // namespace sales

namespace {

using workload::Checker;

struct HostTable {
  std::vector<int> customer;
  std::vector<int> cents;
};

std::vector<int> ToHost(const thrust::device_vector<int>& values) {
  std::vector<int> host(values.size());
  thrust::copy(values.begin(), values.end(), host.begin());
  return host;
}

sales::Table ToDevice(const HostTable& host) {
  sales::Table table;
  table.customer = host.customer;
  table.cents = host.cents;
  return table;
}

void CheckSortByCustomer(const HostTable& host, Checker& checker) {
  std::vector<int> order(host.cents.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return host.customer[a] < host.customer[b]; });
  HostTable want;
  for (int row : order) {
    want.customer.push_back(host.customer[row]);
    want.cents.push_back(host.cents[row]);
  }
  sales::Table table = ToDevice(host);
  sales::SortByCustomer(table);
  checker.Expect("sorted customers", ToHost(table.customer), want.customer);
  checker.Expect("sorted prices", ToHost(table.cents), want.cents);
}

void CheckDiscount(const HostTable& host, Checker& checker) {
  const sales::Discount discount = {9000, 15};
  std::vector<int> want = host.cents;
  std::for_each(want.begin(), want.end(), discount);
  sales::Table table = ToDevice(host);
  sales::ApplyDiscount(table, discount);
  checker.Expect("discount", ToHost(table.cents), want);
}

void CheckPriceBands(const HostTable& host, Checker& checker) {
  const int bands = 20;
  std::vector<int> want(bands);
  for (int cents : host.cents) ++want[cents * bands / sales::kMaxCents];
  checker.Expect("price bands", ToHost(sales::PriceBands(ToDevice(host), bands)), want);
}

void CheckPageBalance(const HostTable& host, Checker& checker) {
  std::vector<int> want = host.cents;
  for (size_t row = 0; row < want.size(); ++row) {
    if (row % sales::kPageSize != 0) want[row] += want[row - 1];
  }
  checker.Expect("page balance", ToHost(sales::PageBalance(ToDevice(host))), want);
}

}  // namespace

int main() {
  workload::ExitUnlessGpuPresent("thrust_cub");
  const int rows = 200003;
  workload::Random random;
  const HostTable host = {random.Integers(rows, 1, 5000),
                          random.Integers(rows, 0, sales::kMaxCents - 1)};
  Checker checker("thrust_cub");
  CheckSortByCustomer(host, checker);
  CheckDiscount(host, checker);
  CheckPriceBands(host, checker);
  CheckPageBalance(host, checker);
  return checker.Finish();
}
