#include "editor/formats/plans/Spreadsheet.h"

#include "editor/formats/plans/FloorPlan.h"
#include "editor/formats/quake/QuakeLexer.h"
#include "runtime/map/Text.h"

#include <QString>

#include <algorithm>
#include <utility>

namespace brushwalk {
namespace {

/// Enough of a sheet to tell its separator.
constexpr std::size_t sampleSize = 1 << 16;
/// Rows or columns with something in them. Past this, no titles and labels can bring a sheet within a plan's size.
constexpr int mostFilled = 2 * FloorPlan::mostCellsAcross;

struct Split {
    std::vector<SheetRow> rows;
    /// Of a quotation mark that is never closed; 0 for none.
    int openQuoteLine = 0;
    /// The rest was not read.
    bool isTooLarge = false;
};

std::string trimmed(std::string_view text)
{
    return QString::fromUtf8(text).remove(QChar(0x1A)).trimmed().toStdString();
}

/// Takes a quoted cell off the text, which starts after its opening mark. Empty when it is not closed.
std::optional<std::string> takeQuotedCell(std::string_view& text)
{
    std::string cell;
    for (std::size_t end = text.find('"'); end != std::string_view::npos; end = text.find('"')) {
        cell += text.substr(0, end);
        text.remove_prefix(end + 1);
        if (!text.starts_with('"')) {
            return cell;
        }
        cell += '"';
        text.remove_prefix(1);
    }
    return std::nullopt;
}

Split split(std::string_view text, char separator, int line)
{
    const std::string ends{separator, '\r', '\n'};
    Split result;
    SheetRow row{line};
    int filledRows = 0;
    int filledInRow = 0;
    while (!result.isTooLarge && (!text.empty() || !row.cells.empty())) {
        text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
        std::string cell;
        // A spreadsheet writes ="1" for a number that it holds as text.
        if (text.starts_with('"') || text.starts_with("=\"")) {
            text.remove_prefix(text.find('"') + 1);
            const std::optional<std::string> quoted = takeQuotedCell(text);
            if (!quoted) {
                result.openQuoteLine = line;
                break;
            }
            cell = *quoted;
            line += static_cast<int>(std::ranges::count(cell, '\n'));
        }
        const std::string_view plain = text.substr(0, text.find_first_of(ends));
        row.cells.push_back(trimmed(cell + std::string(plain)));
        text.remove_prefix(plain.size());
        const bool endsRow = !text.starts_with(separator);
        filledInRow += row.cells.back().empty() ? 0 : 1;
        result.isTooLarge = std::max(filledRows, filledInRow) > mostFilled;
        filledRows += endsRow && std::exchange(filledInRow, 0) > 0 ? 1 : 0;
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
        if (SheetRow done = endsRow ? std::exchange(row, {++line}) : SheetRow{};
            done.cells.size() > 1 || (!done.cells.empty() && !done.cells.front().empty())) {
            result.rows.push_back(std::move(done));
        }
    }
    return result;
}

/// Parses with this decimal separator. Any other separator must set apart groups of three digits.
std::optional<double> numberWith(std::string_view cell, char decimalMark)
{
    const std::string_view groupMarks[] = {decimalMark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2019"};
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    cell.remove_prefix(cell.starts_with('\'') ? 1 : 0);
    std::string plain;
    while (!cell.empty()) {
        const auto* const mark =
            std::ranges::find_if(groupMarks, [&](std::string_view each) { return cell.starts_with(each); });
        if (mark == std::end(groupMarks)) {
            plain += cell.front() == decimalMark ? '.' : cell.front();
            cell.remove_prefix(1);
            continue;
        }
        cell.remove_prefix(mark->size());
        if (plain.empty() || plain.front() == '0' || plain.contains('.') ||
            std::ranges::find_if_not(cell, isDigit) - cell.begin() != 3) {
            return std::nullopt;
        }
    }
    return parseNumber(plain);
}

char likeliestSeparator(std::string_view text)
{
    const auto scoreOf = [&](char separator) {
        long score = 0;
        for (const SheetRow& row : split(text.substr(0, sampleSize), separator, 1).rows) {
            // A row without numbers is a title, or else a sign of the wrong separator, which then finds few numbers.
            const auto numbers = std::ranges::count_if(row.cells, looksLikeNumber);
            const auto empty = std::ranges::count_if(row.cells, &std::string::empty);
            score += numbers > 0 ? 2 * numbers + empty - std::ssize(row.cells) : 0;
        }
        return score;
    };
    return std::ranges::max({'\t', ';', ',', '|', ' '}, {},
                            [&](char each) { return std::pair(text.contains(each), scoreOf(each)); });
}

} // namespace

bool looksLikeNumber(const std::string& cell)
{
    return numberWith(cell, '.') || numberWith(cell, ',');
}

Spreadsheet::Spreadsheet(std::string_view text)
{
    const std::string_view first = text.substr(0, text.find_first_of("\r\n"));
    const std::string_view bare = first.substr(first.starts_with('"') ? 1 : 0);
    const bool namesSeparator = bare.size() > 4 && equalIgnoringCase(bare.substr(0, 4), "sep=");
    const char separator = namesSeparator ? bare[4] : likeliestSeparator(text);
    Split parts = split(text.substr(namesSeparator ? first.size() : 0), separator, 1);
    if (parts.openQuoteLine > 0) {
        throw ReadFailure(parts.openQuoteLine, "a quotation mark is not closed");
    }
    if (parts.isTooLarge) {
        throw ReadFailure(0, "has over " + std::to_string(mostFilled) + " rows or columns; a floor plan can have " +
                                 std::to_string(FloorPlan::mostCellsAcross));
    }
    rows = std::move(parts.rows);

    std::array<bool, 2> shown{};
    for (const SheetRow& row : rows) {
        for (const std::string& cell : row.cells) {
            const bool withPoint = numberWith(cell, '.').has_value();
            if (withPoint != numberWith(cell, ',').has_value()) {
                shown.at(withPoint ? 0 : 1) = true;
            }
        }
    }
    if (shown[0] != shown[1]) {
        m_decimalMark = shown[0] ? '.' : ',';
    } else if (separator == ',' && !shown[1] && !text.contains('"')) {
        m_decimalMark = '.';
    }
}

std::optional<double> Spreadsheet::numberIn(const std::string& cell, int line) const
{
    const std::optional<double> withPoint = numberWith(cell, '.');
    const std::optional<double> withComma = numberWith(cell, ',');
    if (!withPoint || !withComma || *withPoint == *withComma) {
        return withPoint ? withPoint : withComma;
    }
    if (m_decimalMark == 0) {
        const auto [low, high] = std::minmax(*withPoint, *withComma);
        throw ReadFailure(line, inQuotes(cell) + " may mean " + readable(low, 3) + " or " + readable(high, 3) +
                                    "; write it without a thousands separator, or with another number of decimals");
    }
    return m_decimalMark == '.' ? withPoint : withComma;
}

} // namespace brushwalk
