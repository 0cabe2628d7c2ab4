#ifndef ANSWER_H_
#define ANSWER_H_

constexpr int kAnswer = 42;

#endif  // ANSWER_H_
