// A typical C++ file: an index of words, with a few standard containers and streams.

#include <algorithm>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

int revision() { return 0; }

struct WordIndex {
  std::vector<std::string> lines;
  std::unordered_map<std::string, std::vector<size_t>> lines_of_word;
};

std::unique_ptr<WordIndex> ReadIndex(std::istream& text) {
  auto index = std::make_unique<WordIndex>();
  for (std::string line; std::getline(text, line);) {
    std::istringstream words(line);
    for (std::string word; words >> word;) {
      index->lines_of_word[word].push_back(index->lines.size());
    }
    index->lines.push_back(std::move(line));
  }
  return index;
}

std::vector<std::string> CommonestWords(const WordIndex& index, size_t count) {
  std::vector<std::string> words;
  for (const auto& entry : index.lines_of_word) words.push_back(entry.first);
  std::sort(words.begin(), words.end(), [&](const std::string& a, const std::string& b) {
    return index.lines_of_word.at(a).size() > index.lines_of_word.at(b).size();
  });
  words.resize(std::min(count, words.size()));
  return words;
}

std::string DescribeWordLengths(const WordIndex& index) {
  std::map<size_t, size_t> uses_of_length;
  for (const auto& [word, lines] : index.lines_of_word) uses_of_length[word.size()] += lines.size();
  std::ostringstream text;
  for (const auto& [length, uses] : uses_of_length) text << length << ": " << uses << '\n';
  return text.str();
}
