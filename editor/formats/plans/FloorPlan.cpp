#include "editor/formats/plans/FloorPlan.h"

#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"

#include <QBuffer>
#include <QImageReader>

#include <algorithm>

namespace brushwalk {
namespace {

int checkedCount(std::size_t count, const std::string& what)
{
    if (count > FloorPlan::mostCellsAcross) {
        throw ReadFailure(0, "has " + std::to_string(count) + " " + what + "; a floor plan can have " +
                                 std::to_string(FloorPlan::mostCellsAcross));
    }
    if (count == 0) {
        throw ReadFailure(0, "holds no floor plan: it has no " + what);
    }
    return static_cast<int>(count);
}

std::size_t filledLineCount(std::string_view text)
{
    std::size_t count = 0;
    bool isFilled = false;
    for (const char byte : text) {
        const bool wasFilled = isFilled;
        isFilled = byte != '\n' && byte != '\r' && (isFilled || static_cast<unsigned char>(byte) > ' ');
        count += isFilled && !wasFilled ? 1 : 0;
    }
    return count;
}

bool isWallLetter(char32_t letter)
{
    return std::u32string_view(U"XxWwH1").contains(letter) || !QChar::isLetterOrNumber(letter);
}

} // namespace

FloorPlan::FloorPlan(Kind ofKind, std::size_t columnCount, std::size_t rowCount)
    : kind(ofKind), columns(checkedCount(columnCount, "columns")), rows(checkedCount(rowCount, "rows")),
      heights(columnCount * rowCount)
{
}

double FloorPlan::tallest() const
{
    return std::ranges::max(heights);
}

bool FloorPlan::mark(char32_t letter, Cell cell)
{
    const bool isStart = std::u32string_view(U"SsPp@").contains(letter);
    const bool isGoal = std::u32string_view(U"GgEe").contains(letter);
    if (isStart || isGoal) {
        (isStart ? starts : goals).push_back(cell);
    }
    return isStart || isGoal;
}

FloorPlan FloorPlan::inverted() const
{
    FloorPlan other = *this;
    const double top = kind == Kind::Table ? tallest() : 1;
    for (double& height : other.heights) {
        height = top - height;
    }
    return other;
}

FloorPlan parseTextMaze(std::string_view text)
{
    // Split up, a text of very many lines takes far more memory than it does whole.
    checkedCount(std::max<std::size_t>(filledLineCount(text), 1), "rows");
    const QStringList lines = QString::fromUtf8(text).replace("\r\n", "\n").replace('\r', '\n').split('\n');
    std::vector<std::u32string> rows;
    int firstLine = 1;
    std::size_t indent = std::u32string::npos;
    std::size_t width = 0;
    const auto isBlank = [](char32_t letter) { return QChar::isSpace(letter) || letter < U' '; };
    for (const QString& line : lines) {
        std::u32string row = line.toStdU32String();
        while (!row.empty() && isBlank(row.back())) {
            row.pop_back();
        }
        if (rows.empty() && row.empty()) {
            ++firstLine;
            continue;
        }
        indent = std::min(indent, row.find_first_not_of(U' '));
        width = std::max(width, row.size());
        rows.push_back(std::move(row));
    }
    while (!rows.empty() && rows.back().empty()) {
        rows.pop_back();
    }
    FloorPlan plan(FloorPlan::Kind::Maze, rows.empty() ? 0 : width - indent, rows.size());
    for (int row = 0; row < plan.rows; ++row) {
        for (std::size_t place = indent; place < rows[row].size(); ++place) {
            const char32_t letter = rows[row][place];
            const FloorPlan::Cell cell{static_cast<int>(place - indent), row};
            const std::string where = "column " + std::to_string(place + 1) + " has ";
            if (letter < U' ') {
                throw ReadFailure(firstLine + row,
                                  where + (letter == U'\t' ? "a tab, whose width is unknown; use spaces"
                                                           : "a control character; a maze is text"));
            }
            if (isBlank(letter) || std::u32string_view(U".0·").contains(letter) || plan.mark(letter, cell)) {
                continue;
            }
            if (!isWallLetter(letter)) {
                throw ReadFailure(firstLine + row,
                                  where + inQuotes(QString::fromUcs4(&letter, 1).toStdString()) +
                                      ", which is not part of a maze; use # for a wall, a space or . for floor, S for "
                                      "the start and G for a goal");
            }
            plan.heights[plan.indexOf(cell)] = 1;
        }
    }
    return plan;
}

FloorPlan decodePlanImage(std::string_view bytes)
{
    // Quantising this coarsely keeps the grain of paper as floor, and gives ink a single wall height.
    constexpr double greySteps = 16;
    QByteArray data = QByteArrayView(bytes).toByteArray();
    QBuffer buffer(&data);
    QImageReader reader(&buffer);
    const QSize size = reader.size();
    if (size.isEmpty()) {
        throw ReadFailure(0, "is not an image that can be read");
    }
    FloorPlan plan(FloorPlan::Kind::Image, size.width(), size.height());
    const QImage image = reader.read().convertToFormat(QImage::Format_ARGB32);
    if (image.size() != size) {
        throw ReadFailure(0, "the image is damaged or cut short");
    }
    for (int row = 0; row < plan.rows; ++row) {
        for (int column = 0; column < plan.columns; ++column) {
            const QRgb pixel = image.pixel(column, row);
            const double ink = (255 - qGray(pixel)) / 255.0 * qAlpha(pixel) / 255.0;
            plan.heights[plan.indexOf({column, row})] = std::round(ink * greySteps) / greySteps;
        }
    }
    return plan;
}

Result<FloorPlan> readFloorPlan(const std::filesystem::path& path)
{
    const bool isImage = hasExtension(path, ".png");
    const Result<std::string> content = isImage ? readFile(path) : readTextFile(path);
    if (!content) {
        return std::unexpected(content.error());
    }
    const auto parse = isImage ? decodePlanImage : (hasExtension(path, ".csv") ? parseHeightTable : parseTextMaze);
    return readingFile(path.string(), [&] { return parse(*content); });
}

} // namespace brushwalk
