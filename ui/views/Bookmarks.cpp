#include "ui/views/Bookmarks.h"

#include "editor/session/EditorSettings.h"
#include "editor/session/Wording.h"

#include <QCryptographicHash>
#include <QLocale>

namespace brushwalk {

Bookmarks::Bookmarks(Workspace& workspace, ViewLayout& views) : QObject(&views), m_workspace(workspace), m_views(views)
{
    connect(&workspace.document, &Document::replaced, this, [this] {
        m_marks = settingName().isEmpty() ? QVariantMap() : EditorSettings().value(settingName()).toMap();
    });
    connect(&workspace.document, &Document::saved, this, &Bookmarks::store);
}

QString Bookmarks::settingName() const
{
    const Document& document = m_workspace.document;
    if (!document.hasFile() && !document.path().has_parent_path()) {
        return {};
    }
    const QByteArray path = toQString(std::filesystem::absolute(document.path()).lexically_normal()).toUtf8();
    return "bookmarks/" + QCryptographicHash::hash(path, QCryptographicHash::Sha1).toHex();
}

void Bookmarks::store() const
{
    if (!m_marks.isEmpty() && !settingName().isEmpty()) {
        EditorSettings().setValue(settingName(), m_marks);
    }
}

void Bookmarks::set(int number)
{
    QStringList mark;
    const auto write = [&](std::initializer_list<double> values) {
        for (const double value : values) {
            mark.append(QString::number(value, 'g', QLocale::FloatingPointShortest));
        }
    };
    const CameraPose& pose = m_views.perspective().pose();
    write({pose.position.x, pose.position.y, pose.position.z, pose.yaw, pose.pitch});
    for (const FlatView* flat : m_views.flatViews()) {
        const Viewpoint view = flat->viewpoint();
        write({view.position.x, view.position.y, view.position.z, view.scale});
    }
    const Section section = m_workspace.document.filter().section.value_or(Section());
    write({static_cast<double>(section.axis), section.low, section.high});
    m_marks[QString::number(number)] = mark;
    store();
}

void Bookmarks::goTo(int number)
{
    QStringList mark = m_marks.value(QString::number(number)).toStringList();
    const auto read = [&] {
        const double value = mark.takeFirst().toDouble();
        return std::isfinite(value) ? std::clamp(value, -4 * worldLimit, 4 * worldLimit) : 0;
    };
    // Braces read from left to right.
    m_views.perspective().goTo(
        {Vec3{read(), read(), read()}, read(), read(), m_views.perspective().pose().fieldOfView});
    for (FlatView* flat : m_views.flatViews()) {
        const Vec3 center{read(), read(), read()};
        flat->lookAt(center, read());
    }
    const Section section{std::clamp(static_cast<int>(read()), 0, 2), read(), read()};
    ViewFilter filter = m_workspace.document.filter();
    filter.section = section.low < section.high ? std::optional(section) : std::nullopt;
    m_workspace.document.setFilter(filter);
}

} // namespace brushwalk
