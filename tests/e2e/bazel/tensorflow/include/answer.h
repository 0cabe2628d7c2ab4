#pragma once

constexpr int kAnswer = 42;
