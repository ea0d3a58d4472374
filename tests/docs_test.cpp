#include "process.hpp"

TEST_CASE("the code in docs/embedding.md comes from files that the tests run") {
    const std::filesystem::path root = CORNET_SOURCE_DIR;
    const auto without_indents = [](const std::string& text) {
        std::istringstream lines(text);
        std::string joined;
        for (std::string line; std::getline(lines >> std::ws, line);) joined += line + '\n';
        return joined;
    };
    std::string sources = read_file(root / "tests/package/CMakeLists.txt");
    for (const auto& entry : std::filesystem::directory_iterator(root / "examples")) sources += read_file(entry);
    sources = without_indents(sources);

    std::ifstream page(root / "docs/embedding.md");
    int blocks = 0;
    for (std::string line; std::getline(page, line);) {
        if (line != "```cpp" && line != "```c" && line != "```cmake") continue;
        std::string block;
        while (std::getline(page, line) && line != "```") block += line + '\n';
        CHECK_MESSAGE(sources.find(without_indents(block)) != std::string::npos, block);
        ++blocks;
    }
    CHECK(blocks > 0);
}
