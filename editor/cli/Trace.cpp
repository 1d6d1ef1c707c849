#include "editor/analysis/Queries.h"
#include "editor/cli/Commands.h"
#include "runtime/base/Text.h"

#include <sstream>

namespace brushwalk::cli {
namespace {

/// `live` answers each line before it reads the next, so that another program can ask one query at a time.
int answerLines(const QueryScene& scene, std::istream& lines, const std::string& file, bool live)
{
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        line = decodeText(line);
        if (line.find_first_not_of(" \t\r") == std::string::npos) {
            continue;
        }
        const Result<std::string> text = scene.answer(line, file, number);
        if (!text) {
            return reportFailure(text.error());
        }
        std::cout << *text << '\n';
        if (live && lines.rdbuf()->in_avail() <= 0) {
            std::cout.flush();
        }
    }
    return exitFine;
}

} // namespace

int trace(const LoadedMap& loaded, const Arguments& arguments)
{
    const QueryScene scene(loaded.map);
    const bool piped = arguments.second == "-";
    const std::string file = piped ? "stdin" : arguments.second;
    // UTF-16, known by the first byte of its byte-order mark, cannot be split into lines before it is decoded.
    if (piped && std::cin.peek() < 0xFE) {
        return answerLines(scene, std::cin, file, true);
    }
    const Result<std::string> text =
        piped ? decodeText(std::string(std::istreambuf_iterator<char>(std::cin), {})) : readTextFile(file);
    if (!text) {
        return reportFailure(text.error());
    }
    std::istringstream lines(*text);
    return answerLines(scene, lines, file, false);
}

} // namespace brushwalk::cli
