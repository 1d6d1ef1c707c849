#include "editor/compile/LeakFile.h"

#include "editor/formats/quake/QuakeLexer.h"
#include "editor/formats/quake/QuakeSyntax.h"
#include "runtime/base/Text.h"

#include <algorithm>

namespace brushwalk {
namespace {

/// A trail ends outside the level, which may itself reach the edge of the world.
constexpr double leakReach = 2 * worldLimit;

std::string_view takeWord(std::string_view& text)
{
    text = {std::ranges::find_if_not(text, isBlank), text.end()};
    const std::string_view word(text.begin(), std::ranges::find_if(text, isBlank));
    text.remove_prefix(word.size());
    return word;
}

Vec3 takePoint(std::string_view& text, int line)
{
    Vec3 point{0};
    for (int axis = 0; axis < 3; ++axis) {
        const std::string_view word = takeWord(text);
        const std::optional<double> number = parseNumber(word);
        if (!number) {
            throw ReadFailure(line, std::string("expected a point as three numbers, found ")
                                        .append(word.empty() ? "the end of the line" : inQuotes(word)));
        }
        if (!std::isfinite(*number) || std::abs(*number) > leakReach) {
            throw ReadFailure(
                line, std::string("a point must be within ").append(readable(leakReach)).append(" of the origin"));
        }
        point[axis] = *number;
    }
    return fromQuakeAxes(point);
}

/// qbsp writes a point every few units, for the game to draw as particles. Only the corners are kept.
void extendTrail(std::vector<Vec3>& trail, const Vec3& point)
{
    constexpr double straight = 0.9999;
    constexpr double leastStep = 0.01;
    if (!trail.empty() && glm::distance(trail.back(), point) < leastStep) {
        return;
    }
    if (trail.size() >= 2 && glm::dot(glm::normalize(trail.back() - trail[trail.size() - 2]),
                                      glm::normalize(point - trail.back())) > straight) {
        trail.pop_back();
    }
    trail.push_back(point);
}

} // namespace

std::vector<Vec3> parseLeakFile(std::string_view text)
{
    std::vector<Vec3> trail;
    std::size_t points = 0;
    for (int line = 1; !text.empty(); ++line) {
        std::string_view rest = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(rest.size() + 1, text.size()));
        // Half-Life's compilers write a segment on each line, with a dash between its ends.
        for (bool more = !std::ranges::all_of(rest, isBlank); more;) {
            if (++points > maxLeakPoints) {
                throw ReadFailure(
                    line,
                    std::string("a leak file can have at most ").append(counted(maxLeakPoints, "point", "points")));
            }
            extendTrail(trail, takePoint(rest, line));
            const std::string_view next = takeWord(rest);
            more = next == "-";
            if (!more && !next.empty()) {
                throw ReadFailure(line, "expected the end of the line after a point, found " + inQuotes(next));
            }
        }
    }
    if (trail.size() < 2) {
        throw ReadFailure(0, "a leak file needs two or more different points");
    }
    return trail;
}

Result<std::vector<Vec3>> readLeakFile(const std::filesystem::path& path)
{
    std::error_code reportedByTheRead;
    if (std::filesystem::file_size(path, reportedByTheRead) > maxLeakFileBytes && !reportedByTheRead) {
        return std::unexpected(
            Problem{path.string(), 0, "a leak file can be at most " + std::to_string(maxLeakFileBytes >> 20) + " MiB"});
    }
    const Result<std::string> text = readTextFile(path);
    if (!text) {
        return std::unexpected(text.error());
    }
    return readingFile(path.string(), [&] { return parseLeakFile(*text); });
}

} // namespace brushwalk
