#pragma once

__device__ float MultiplyAdd(float a, float x, float y);
