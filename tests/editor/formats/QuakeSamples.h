#pragma once

#include "editor/formats/quake/QuakeImport.h"

#include <QString>

namespace brushwalk::test {

/// From (0, 0, 0) to (16, 32, 64) in Quake's axes. `first` and `rest` follow the points of the faces.
inline QString box(const QString& first = "stone 0 0 0 1 1", const QString& rest = {})
{
    return QString("{\n( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) %1\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) %2\n"
                   "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) %2\n( 16 0 0 ) ( 16 0 1 ) ( 16 1 0 ) %2\n"
                   "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) %2\n( 0 32 0 ) ( 1 32 0 ) ( 0 32 1 ) %2\n}\n")
        .arg(first, rest.isEmpty() ? first : rest);
}

/// The same box as Doom 3 writes it.
inline QString boxOfEquations()
{
    QString planes;
    for (const char* plane : {"0 0 1 -64", "0 0 -1 0", "-1 0 0 0", "1 0 0 -16", "0 -1 0 0", "0 1 0 -32"}) {
        planes += QString("( %1 ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"a/b\" 0 0 0\n").arg(plane);
    }
    return "{ brushDef3 {" + planes + "} }";
}

inline QString entity(const QString& className, const QString& body = {})
{
    return QString("{\n\"classname\" \"%1\"\n%2\n}\n").arg(className, body);
}

/// `kind` is "group" or "layer".
inline QString trenchBroom(const QString& kind, int id, const QString& body = {})
{
    return entity(
        "func_group",
        QString(R"("_tb_type" "_tb_%1" "_tb_name" "%1 %2" "_tb_id" "%2" %3)").arg(kind, QString::number(id), body));
}

inline Result<LoadedMap> imported(const QString& text)
{
    return importQuakeMap(text.toStdString(), "a.map");
}

} // namespace brushwalk::test
