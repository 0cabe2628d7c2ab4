#pragma once

// Starts y = a * x + y on the GPU.
void LaunchSaxpy(int count, float a, const float* x, float* y);
