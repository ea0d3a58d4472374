#include "process.hpp"

TEST_CASE("the code in the README and the manual comes from files that the tests run") {
    const std::filesystem::path root = CORNET_SOURCE_DIR;
    const auto without_indents = [](const std::string& text) {
        std::istringstream lines(text);
        std::string joined;
        for (std::string line; std::getline(lines >> std::ws, line);) joined += line + '\n';
        return joined;
    };
    const auto files_in = [&](const char* folder) {
        std::string text;
        for (const auto& entry : std::filesystem::directory_iterator(root / folder)) {
            if (entry.is_regular_file()) text += read_file(entry);
        }
        return text;
    };
    const std::string sources =
        without_indents(files_in("examples") + files_in("rules") + files_in("tests/package") + files_in("tests/cases"));

    std::istringstream pages(read_file(root / "README.md") + files_in("docs"));
    int blocks = 0;
    for (std::string line; std::getline(pages, line);) {
        if (line != "```cpp" && line != "```c" && line != "```cmake" && line != "```prolog") continue;
        std::string block;
        while (std::getline(pages, line) && line != "```") block += line + '\n';
        CHECK_MESSAGE(sources.find(without_indents(block)) != std::string::npos, block);
        ++blocks;
    }
    CHECK(blocks > 0);
}
