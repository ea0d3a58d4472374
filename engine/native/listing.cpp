#include "native/listing.hpp"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace cornet::detail::native {
namespace {

const char* listing_folder() {
    static const char* const folder = std::getenv("CORNET_NATIVE_LISTING");  // NOLINT(concurrency-mt-unsafe)
    return folder;
}

}  // namespace

bool is_listing() { return listing_folder() != nullptr; }

std::string name_for_listing(Machine& m, const Predicate& predicate) {
    std::string name = std::string(m.atoms.name(predicate.module.name)) + ":" +
                       std::string(m.atoms.name(predicate.functor.name)) + "/" +
                       std::to_string(predicate.functor.arity);
    std::ranges::replace(name, '\n', ' ');
    return name;
}

void add_to_listing(std::string_view name, std::span<const std::byte> code) {
    const std::string folder = listing_folder();
    const std::string process = std::to_string(getpid());
    std::ostringstream address;
    address << std::hex << reinterpret_cast<std::uintptr_t>(code.data());
    std::ofstream(folder + "/perf-" + process + ".map", std::ios::app)
        << address.str() << ' ' << std::hex << code.size() << ' ' << name << '\n';
    std::ofstream(folder + "/cornet-" + process + "-" + address.str() + ".bin", std::ios::binary)
        .write(reinterpret_cast<const char*>(code.data()), static_cast<std::streamsize>(code.size()));
}

}  // namespace cornet::detail::native
