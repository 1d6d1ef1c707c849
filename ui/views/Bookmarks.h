#pragma once

#include "ui/views/ViewLayout.h"

#include <QVariantMap>

namespace brushwalk {

/// Numbered places of the 3D camera, each with the 2D views and the section. They are kept in the user's settings under
/// the map's path, so that they never change a map that others share.
class Bookmarks : public QObject {
public:
    static constexpr int count = 9;

    /// It belongs to the views.
    Bookmarks(Workspace& workspace, ViewLayout& views);

    bool has(int number) const { return m_marks.value(QString::number(number)).toStringList().size() == figures; }
    void set(int number);
    void goTo(int number);

private:
    /// The pose, the centre and scale of each 2D view, and the section.
    static constexpr qsizetype figures = 5 + 3 * 4 + 3;

    /// Empty for a map that is not from a file.
    QString settingName() const;
    void store() const;

    Workspace& m_workspace;
    ViewLayout& m_views;
    QVariantMap m_marks;
};

} // namespace brushwalk
