#pragma once

#include "editor/formats/fgd/Definitions.h"

#include <variant>

namespace brushwalk {

/// A class with only what it states itself.
struct FgdClass {
    DefinedClass own;
    std::vector<std::string> bases;
};

struct FgdInclude {
    std::string file;
};

struct FgdStatement {
    int line = 0;
    std::variant<FgdClass, FgdInclude> content;
};

/// A statement with a mistake is left out, and listed in `skipped`, without its file. If that leaves no class, it
/// throws ReadFailure.
std::vector<FgdStatement> parseFgd(std::string_view text, std::vector<Problem>& skipped);

} // namespace brushwalk
