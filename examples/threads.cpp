// Nine queens, searched by a pool of threads. Each takes the next column for the first queen.
#include <atomic>
#include <cornet/cornet.hpp>
#include <iostream>
#include <thread>

constexpr std::string_view rules = R"(
    queens(N, First, Queens) :- numlist(1, N, Columns), select(First, Columns, Free), place(Free, [First], Queens).

    place([], Queens, Queens).
    place(Free, Placed, Queens) :- select(Q, Free, Rest), safe(Placed, Q, 1), place(Rest, [Q|Placed], Queens).

    safe([], _, _).
    safe([P|Placed], Q, Rows) :- abs(P - Q) =\= Rows, Further is Rows + 1, safe(Placed, Q, Further).
)";

int main() {
    constexpr int size = 9;
    cornet::Engine original;
    original.consult_text(rules);
    const cornet::Prepared queens = original.prepare("queens(N, First, _)");

    std::atomic<int> next_column = 1;
    std::atomic<long> solutions = 0;
    const auto work = [&] {
        cornet::Engine engine = original.clone();
        for (int column = next_column++; column <= size; column = next_column++) {
            solutions += std::ranges::distance(engine.query(queens, {{"N", size}, {"First", column}}));
        }
    };
    std::array<std::thread, 4> pool;
    for (std::thread& thread : pool) thread = std::thread(work);
    for (std::thread& thread : pool) thread.join();
    std::cout << solutions << " solutions\n";
}
