// What the C++ tests share.
#pragma once

#include <doctest/doctest.h>

#include <cornet/cornet.hpp>
#include <cstdlib>
#include <fstream>
#include <numeric>
#include <ostream>
#include <random>

constexpr bool is_sanitized = CORNET_SANITIZED;
constexpr bool is_emulated = CORNET_EMULATED;

/// A size that the environment may raise for a longer run.
inline int size_from(const char* variable, int usual) {
    const char* text = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe)
    return text != nullptr ? std::stoi(text) : usual;
}

/// 0, 1 and so on. clang 14 cannot compile the standard views.
inline std::vector<int> numbers(std::size_t count) {
    std::vector<int> all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

/// The exception of type E that `work` throws.
template <class E = cornet::Error, class Work>
E thrown_by(Work work) {
    try {
        work();
    } catch (const E& error) {
        return error;
    }
    throw std::logic_error("nothing was thrown");
}

/// The values of X in all the answers, as one list.
inline std::string all_x(cornet::Engine& engine, std::string_view goal, cornet::Bindings bindings = {}) {
    std::vector<cornet::Term> values;
    for (const auto& answer : engine.query(goal, bindings)) values.push_back(answer["X"]);
    return cornet::Term(values).to_string();
}

/// The first argument of the error/2 that a goal raises.
inline std::string formal_of(cornet::Engine& engine, std::string_view goal, cornet::Bindings bindings = {}) {
    return thrown_by([&] { engine.ask(goal, bindings); }).term()[0].to_string();
}

/// A temporary folder.
class Folder {
public:
    Folder() {
        const std::filesystem::path parent = std::filesystem::canonical(std::filesystem::temp_directory_path());
        do path = parent / ("cornet-" + std::to_string(std::random_device()()));
        while (!std::filesystem::create_directory(path));
    }
    ~Folder() { std::filesystem::remove_all(path); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    std::string write(const std::string& name, std::string_view text) const {  // NOLINT(modernize-use-nodiscard)
        std::filesystem::create_directories((path / name).parent_path());
        std::ofstream(path / name, std::ios::binary) << text;
        return (path / name).generic_string();
    }

    std::filesystem::path path;
};
