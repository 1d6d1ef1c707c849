#pragma once

#include "ui/menus/Actions.h"
#include "ui/views/ViewLayout.h"
#include "ui/walktest/PlayMode.h"

#include <QDockWidget>
#include <QMainWindow>

namespace brushwalk {

/// Where a window's docks and views are. It has one layout for building and one for testing, and remembers both.
class WindowLayouts : public QObject {
    Q_OBJECT

public:
    /// The docks of a group start as tabs of one another.
    enum class Group : std::uint8_t { Structure, Levels, Library, Details, Graphs, Testing, Output };

    WindowLayouts(QMainWindow& window, Workspace& workspace, ViewLayout& views, PlayMode& play);

    /// One that is `onDemand` stays closed until something opens it.
    QDockWidget* addDock(const QString& title, Group group, QWidget* panel, bool onDemand = false);
    /// After the last dock.
    void addActions(const ActionBuilder& builder);
    /// Takes the window's place and the layout that it had last.
    void restore();
    void store();

    bool isFilled() const { return m_beforeFilling.has_value(); }

signals:
    /// Play may have begun or ceased to fill the window.
    void filledChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Member {
        QDockWidget* dock = nullptr;
        Group group = Group::Structure;
        bool onDemand = false;
        /// Takes the title bar's place while a tab names the dock.
        QWidget* noTitle = nullptr;
    };

    QString setting(const QString& name) const;
    void choose(bool testing);
    void load();
    void arrangeAsUsual();
    /// Returns the first.
    QDockWidget* stack(Qt::DockWidgetArea area, std::initializer_list<Group> groups);
    void showTitles();
    void followPlay();

    QMainWindow& m_window;
    Workspace& m_workspace;
    ViewLayout& m_views;
    PlayMode& m_play;
    std::vector<Member> m_members;
    QTimer m_titleDelay;
    bool m_isTesting = false;
    bool m_playFills = false;
    bool m_hasPlayed = false;
    /// The docks and toolbars as they were, while play fills the window.
    std::optional<QByteArray> m_beforeFilling;
};

void bringToFront(QDockWidget& dock);

} // namespace brushwalk
