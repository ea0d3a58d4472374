/* Marks what the library exports. Everything else in it is hidden. */
#pragma once

#define CORNET_API __attribute__((visibility("default")))
