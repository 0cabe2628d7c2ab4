// A heavy C++ file: statistics of log files, with the standard library's costliest templates.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <future>
#include <iomanip>
#include <map>
#include <random>
#include <regex>
#include <sstream>
#include <string>
#include <variant>
#include <vector>

int revision() { return 0; }

using Value = std::variant<long, double, std::string>;
using Columns = std::map<std::string, std::vector<Value>>;

Columns ReadLog(const std::filesystem::path& path) {
  static const std::regex kField(R"((\w+)=(?:(\d{1,9}\.\d{1,9})\b|(\d{1,9})\b|(\S+)))");
  Columns columns;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    for (std::sregex_iterator field(line.begin(), line.end(), kField), end; field != end; ++field) {
      const std::smatch& match = *field;
      std::vector<Value>& column = columns[match[1]];
      if (match[2].matched) column.emplace_back(std::stod(match[2]));
      if (match[3].matched) column.emplace_back(std::stol(match[3]));
      if (match[4].matched) column.emplace_back(match[4].str());
    }
  }
  return columns;
}

Columns ReadLogs(const std::filesystem::path& folder) {
  std::vector<std::future<Columns>> logs;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".log") logs.push_back(std::async(ReadLog, entry.path()));
  }
  Columns all;
  for (auto& log : logs) {
    for (const auto& [name, values] : log.get()) {
      all[name].insert(all[name].end(), values.begin(), values.end());
    }
  }
  return all;
}

std::string DescribeMedians(const Columns& columns, size_t sample_size) {
  std::mt19937_64 random;
  std::ostringstream text;
  for (const auto& [name, values] : columns) {
    std::vector<Value> sample;
    std::sample(values.begin(), values.end(), std::back_inserter(sample), sample_size, random);
    if (sample.empty()) continue;
    std::stable_sort(sample.begin(), sample.end());
    text << std::setw(20) << name << ' ';
    std::visit([&](const auto& median) { text << median << '\n'; }, sample[sample.size() / 2]);
  }
  return text.str();
}
