// Arithmetic agrees with Boost's own big numbers, which share no code with GMP, wherever a representation changes.
#include <boost/multiprecision/cpp_int.hpp>
#include <map>
#include <random>

#include "support.hpp"

using cornet::Engine;
using cornet::Term;

namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// The numbers around the limits of a small rational's parts, a float's exact integers, a cell and machine words.
std::vector<Integer> edges() {
    std::vector<Integer> numbers{0};
    for (const int bits : {1, 28, 31, 32, 53, 60, 63, 64, 127, 128}) {
        for (const int offset : {-1, 0, 1}) {
            const Integer size = (Integer(1) << bits) + offset;
            numbers.insert(numbers.end(), {size, -size});
        }
    }
    return numbers;
}

std::string ratio(const Integer& top, const Integer& bottom) {
    const Integer factor = gcd(top, bottom) * bottom.sign();
    return (top / factor).str() + (bottom == factor ? "" : "r" + (bottom / factor).str());
}

Integer floored(const Integer& a, const Integer& b) { return a / b - (a % b != 0 && a.sign() != b.sign() ? 1 : 0); }

/// Checks a goal that gives Z from X and Y, both compiled and called. The result must also be the very term that the
/// reader makes, since every number has one representation.
class Checker {
public:
    void operator()(const std::string& goal, const std::string& x, const std::string& y, const std::string& z) {
        std::string& rows = rows_[goal];
        rows += (rows.empty() ? "t(" : ", t(") + x + ", " + y + ", " + z + ")";
    }

    void run() const {
        for (const auto& entry : rows_) {
            const auto& goal = entry.first;  // clang 14 cannot capture a structured binding
            const auto& rows = entry.second;
            CAPTURE(goal);
            Engine engine;
            engine.consult_text("compiled(X, Y, Z) :- nonvar(Y), " + goal + ".");
            CHECK(all_x(engine,
                        "member(X, Rows), X = t(A, B, C), "
                        "\\+ ( compiled(A, B, D), D == C, clause(compiled(A, B, E), Body), Body, E == C )",
                        {{"Rows", Term::parse("[" + rows + "]")}}) == "[]");
        }
    }

private:
    std::map<std::string, std::string> rows_;
};

const std::string ordering = "( X < Y -> Z = -1 ; X =:= Y -> Z = 0 ; X > Y -> Z = 1 )";

}  // namespace

TEST_CASE("integer arithmetic agrees with Boost.Multiprecision") {
    Checker check;
    const std::vector<Integer> numbers = edges();
    for (const Integer& a : numbers) {
        const std::string x = a.str();
        for (const Integer& b : numbers) {
            const std::string y = b.str();
            const auto is = [&](const std::string& expression, const Integer& z) {
                check("Z is " + expression, x, y, z.str());
            };
            is("X + Y", a + b);
            is("X - Y", a - b);
            is("X * Y", a * b);
            is("X /\\ Y", a & b);
            is("X \\/ Y", a | b);
            is("X xor Y", a ^ b);
            is("min(X, Y)", std::min(a, b));
            is("max(X, Y)", std::max(a, b));
            is("gcd(X, Y)", gcd(a, b));
            check(ordering, x, y, std::to_string((a - b).sign()));
            if (b == 0) continue;
            is("X // Y", a / b);
            is("X rem Y", a % b);
            is("X div Y", floored(a, b));
            is("X mod Y", a - floored(a, b) * b);
            check("Z is X rdiv Y", x, y, ratio(a, b));
        }
        for (const unsigned n : {0, 1, 2, 3, 4, 29, 32, 59, 60, 61, 62, 63, 64, 65, 127, 128, 200}) {
            check("Z is X << Y", x, std::to_string(n), (a * (Integer(1) << n)).str());
            check("Z is X >> Y", x, std::to_string(n), floored(a, Integer(1) << n).str());
            if (n < 5) check("Z is X ^ Y", x, std::to_string(n), pow(a, n).str());
        }
        if (a > 0) {
            check("Z is msb(X)", x, "0", std::to_string(msb(a)));
            check("Z is lsb(X)", x, "0", std::to_string(lsb(a)));
            check("Z is getbit(X, Y)", x, "63", std::to_string(bit_test(a, 63) ? 1 : 0));
            int ones = 0;
            for (Integer rest = a; rest != 0; rest &= rest - 1) ++ones;
            check("Z is popcount(X)", x, "0", std::to_string(ones));
        }
        check("Z is -X", x, "0", (-a).str());
        check("Z is abs(X)", x, "0", abs(a).str());
        check("Z is \\ X", x, "0", (-a - 1).str());
        check("Z is X + 1", x, "0", (a + 1).str());
        check("Z is X - 1", x, "0", (a - 1).str());
        const Integer nearest(std::stod(x));
        check("Z is integer(float(X))", x, "0", nearest.str());
        check(ordering, x, nearest.str() + ".0", std::to_string((a - nearest).sign()));
    }
    check.run();
}

TEST_CASE("rational arithmetic agrees with Boost.Multiprecision") {
    Checker check;
    const std::vector<Integer> numbers = edges();
    std::minstd_rand random(1);
    for (int round = 0; round < 2000; ++round) {
        // Half the rounds keep to the parts of small rationals.
        const auto pick = [&] { return numbers[1 + random() % (round % 2 == 0 ? 24 : numbers.size() - 1)]; };
        const Integer a = pick();
        const Integer b = abs(pick());
        const Integer c = pick();
        const Integer d = abs(pick());
        const std::string x = ratio(a, b);
        const std::string y = ratio(c, d);
        check("Z is X + Y", x, y, ratio(a * d + c * b, b * d));
        check("Z is X - Y", x, y, ratio(a * d - c * b, b * d));
        check("Z is X * Y", x, y, ratio(a * c, b * d));
        check("Z is X rdiv Y", x, y, ratio(a * d, b * c));
        check("Z is -X", x, y, ratio(-a, b));
        check("Z is floor(X)", x, y, floored(a, b).str());
        check("Z is ceiling(X)", x, y, (-floored(-a, b)).str());
        check("Z is truncate(X)", x, y, (a / b).str());
        check(ordering, x, y, std::to_string((a * d - c * b).sign()));
    }
    check.run();
}
