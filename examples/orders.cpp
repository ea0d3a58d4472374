// JSON in and out, and a spreadsheet as facts.
// Needs: DATA
#include <cornet/cornet.hpp>
#include <iostream>

int main() try {
    using cornet::Term;
    cornet::Engine engine;
    engine.load_data("sales.csv", {Term::parse("columns([shop, item, price])")});

    const Term order = Term::from_json(R"({"item": "tea", "count": 3})");
    const char* const quote =
        "atom_string(_Item, Order.item), sales(_Shop, _Item, _Price), _Cost is _Price * Order.count,"
        "Quote = Order.put(_{shop: _Shop, cost: _Cost})";
    for (const auto& answer : engine.query(quote, {{"Order", order}})) std::cout << answer["Quote"].to_json() << '\n';

    const Term shop = Term::dict("shop", {{"name", "York"}, {"open", true}});
    std::cout << shop << ' ' << shop.find("name").value_or("none") << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
