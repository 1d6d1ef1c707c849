#include "editor/tools/ShownAxes.h"

#include "editor/formats/quake/QuakeSyntax.h"
#include "runtime/map/Text.h"

#include <QRegularExpression>

#include <utility>

namespace brushwalk {

void ShownAxes::setZUp(bool zUp)
{
    if (std::exchange(m_isZUp, zUp) != zUp) {
        emit changed();
    }
}

Vec3 ShownAxes::toShown(const Vec3& ours) const
{
    // Adding 0 turns a negative zero into a plain one.
    return m_isZUp ? toQuakeAxes(ours) + 0.0 : ours;
}

Vec3 ShownAxes::fromShown(const Vec3& shown) const
{
    return m_isZUp ? fromQuakeAxes(shown) + 0.0 : shown;
}

Vec3 ShownAxes::reordered(const Vec3& extents) const
{
    return m_isZUp ? Vec3{extents.x, extents.z, extents.y} : extents;
}

std::string ShownAxes::text(const Vec3& ours) const
{
    return readable(toShown(ours));
}

QString ShownAxes::restated(const std::string& sentence) const
{
    // Names are in quotation marks, and stay as they are.
    static const QRegularExpression vector(R"("[^"]*"|\((-?[\d.]+), (-?[\d.]+), (-?[\d.]+)\))");
    QString given = QString::fromStdString(sentence);
    if (!m_isZUp) {
        return given;
    }
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : vector.globalMatch(given)) {
        if (match.hasCaptured(1)) {
            const auto part = [&match](int index) { return match.captured(index).toDouble(); };
            result += given.mid(done, match.capturedStart() - done);
            result += QString::fromStdString(text({part(1), part(2), part(3)}));
            done = match.capturedEnd();
        }
    }
    return result + given.mid(done);
}

ShownAxes& shownAxes()
{
    static ShownAxes axes;
    return axes;
}

} // namespace brushwalk
