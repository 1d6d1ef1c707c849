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

/// Throws ReadFailure.
std::vector<FgdStatement> parseFgd(std::string_view text);

} // namespace brushwalk
