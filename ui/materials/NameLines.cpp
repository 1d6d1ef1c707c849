#include "ui/materials/NameLines.h"

namespace brushwalk {
namespace {

bool startsWord(const QString& name, qsizetype at)
{
    return !name[at - 1].isLetterOrNumber() || (name[at - 1].isLetter() && name[at].isDigit()) ||
           (name[at - 1].isLower() && name[at].isUpper());
}

QStringList brokenLines(const QString& name, const QFontMetricsF& metrics, int width, bool atWords)
{
    QStringList lines;
    for (qsizetype start = 0; start < name.size();) {
        qsizetype end = start;
        qsizetype wordEnd = 0;
        // Letter by letter, since shaping thousands of names would hold up the window.
        for (double used = 0; end < name.size(); ++end) {
            if (name[end].isLowSurrogate() || name[end].isMark()) {
                continue;
            }
            wordEnd = end > start && startsWord(name, end) ? end : wordEnd;
            used += name[end].isHighSurrogate() ? metrics.height() : metrics.horizontalAdvance(name[end]);
            if (used > width && end > start) {
                break;
            }
        }
        end = atWords && end < name.size() && wordEnd > 0 ? wordEnd : end;
        lines.append(name.sliced(start, end - start));
        start = end;
    }
    return lines;
}

} // namespace

QStringList nameLines(const QString& name, const QFontMetrics& metrics, int width)
{
    const QStringList tight = brokenLines(name, metrics, width, false);
    const QStringList atWords = tight.size() > 1 ? brokenLines(name, metrics, width, true) : tight;
    return atWords.size() == tight.size() ? atWords : tight;
}

} // namespace brushwalk
