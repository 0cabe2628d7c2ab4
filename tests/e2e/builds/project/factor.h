#pragma once

#define FACTOR 1021
