/* What the C and the C++ headers have in common. */
#pragma once

/* Rises with each release that adds to the API. The first had no such number. */
#define CORNET_API_VERSION 2

/* Marks what the library exports. Everything else in it is hidden. */
#if !defined(_WIN32)
#define CORNET_API __attribute__((visibility("default")))
#elif defined(CORNET_BUILDING)
#define CORNET_API __declspec(dllexport)
#else
#define CORNET_API
#endif

/* Marks a C++ struct that has grown. A host that was compiled with the old one then fails to link, and does not crash.
 */
#define CORNET_LAYOUT __attribute__((abi_tag("v2")))
