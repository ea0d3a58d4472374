// A long search that shares its thread with a game loop.
#include <cornet/cornet.hpp>
#include <iostream>

int main() {
    using namespace std::chrono_literals;
    cornet::Engine engine;
    cornet::Query search = engine.query("between(1, inf, N), N * N > 10^12", {}, {.time = 60s});
    int frames = 0;
    while (!search.run_for(1ms)) ++frames;  // draw a frame here
    std::cout << search.next().value().get<int>("N") << (frames > 0 ? ", while the game went on\n" : "\n");
}
