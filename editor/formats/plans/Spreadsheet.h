#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace brushwalk {

struct SheetRow {
    int line = 0;
    /// Without their quotation marks, and trimmed.
    std::vector<std::string> cells;
};

/// A CSV as any spreadsheet saves it.
struct Spreadsheet {
    /// The separator is that of a `sep=` line, or else the one that makes the most cells numbers. Throws ReadFailure.
    explicit Spreadsheet(std::string_view text);

    /// Empty for a cell that is no number. Throws ReadFailure for one such as 1,024, unless the rest of the sheet shows
    /// whether that is about one or about a thousand.
    std::optional<double> numberIn(const std::string& cell, int line) const;

    /// Lines with nothing on them are left out.
    std::vector<SheetRow> rows;

private:
    /// 0 when nothing shows it.
    char m_decimalMark = 0;
};

/// With either decimal mark, and perhaps with its thousands set apart.
bool looksLikeNumber(const std::string& cell);

} // namespace brushwalk
