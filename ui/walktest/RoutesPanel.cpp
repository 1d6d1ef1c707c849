#include "ui/walktest/RoutesPanel.h"

#include "editor/document/RouteEdits.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/WalkMarks.h"
#include "runtime/map/Text.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

#include <QEvent>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>

namespace brushwalk {
namespace {

QPalette::ColorRole roleFor(bool passed)
{
    return passed ? successRole : faultRole;
}

void showVerdict(QTreeWidgetItem& item, const QString& text, const std::optional<bool>& passed)
{
    item.setText(1, text);
    item.setForeground(1, passed ? QGuiApplication::palette().brush(roleFor(*passed)) : QBrush());
}

QString textOf(const Walk::Expectation& expectation)
{
    using enum Walk::Expectation::Kind;
    if (expectation.kind == Survive) {
        return RoutesPanel::tr("never die");
    }
    const QString what = expectation.kind == Goal
                             ? RoutesPanel::tr("touch %1").arg(QString::fromStdString(inQuotes(expectation.goal)))
                             : (expectation.kind == Reach ? RoutesPanel::tr("reach ") : RoutesPanel::tr("avoid ")) +
                                   QString::fromStdString(shownAxes().text(expectation.box.center()));
    const std::string seconds = readable(static_cast<double>(expectation.within.value_or(0)) * secondsPerTick);
    return expectation.within ? what + RoutesPanel::tr(" within %1 s").arg(QString::fromStdString(seconds)) : what;
}

} // namespace

RoutesPanel::RoutesPanel(Workspace& workspace, PlayMode& play, const RouteRunner& runner)
    : m_workspace(workspace), m_play(play), m_runner(runner)
{
    m_list->setObjectName("routeList");
    m_list->setHeaderLabels({tr("Route"), tr("Result")});
    m_list->setToolTip(tr("Double-click a route to watch it; F2 renames it"));
    m_list->setEditTriggers(QAbstractItemView::EditKeyPressed);
    m_list->setExpandsOnDoubleClick(false);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_advice->setObjectName("routeAdvice");
    m_low->setObjectName("boxFrom");
    m_high->setObjectName("boxTo");
    QFormLayout* const corners = compactForm(m_corners);
    corners->addRow(tr("From"), m_low);
    corners->addRow(tr("To"), m_high);
    m_within->setObjectName("within");
    m_within->setToolTip(tr("The route fails if it takes longer than this to get there. With 0 there is no limit."));
    compactForm(m_timeLimit)->addRow(tr("Within"), m_within);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(3);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_corners);
    layout->addWidget(m_timeLimit);
    layout->addWidget(m_advice);
    layout->addLayout(makeButtons());

    // Queued, because the edit may have come from a row that listing destroys.
    connect(&workspace.document, &Document::routesChanged, this, &RoutesPanel::listRoutes, Qt::QueuedConnection);
    connect(&shownAxes(), &ShownAxes::changed, this, &RoutesPanel::listRoutes);
    connect(&runner, &RouteRunner::changed, this, &RoutesPanel::showOutcomes, Qt::QueuedConnection);
    connect(&workspace, &Workspace::playingChanged, this, &RoutesPanel::showCurrent);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &RoutesPanel::showCurrent);
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, &RoutesPanel::watch);
    connect(m_list, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        edit(m_list->indexOfTopLevelItem(item), tr("Rename Route"),
             [item](Walk& route) { route.name = item->text(0).toStdString(); });
    });
    for (const VectorField* field : {m_low, m_high}) {
        connect(field, &VectorField::edited, this, &RoutesPanel::resizeBox);
    }
    connect(m_within, &NumberField::edited, this, [this](double seconds) {
        constexpr double aDay = 24 * 3600;
        editCurrent(tr("Change Time Limit"), [&](Walk::Expectation& expectation) {
            expectation.within =
                seconds > 0 ? std::optional(std::llround(std::min(seconds, aDay) * ticksPerSecond)) : std::nullopt;
        });
    });
    showCurrent();
}

void RoutesPanel::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        showOutcomes();
    }
}

QLayout* RoutesPanel::makeButtons()
{
    Document& document = m_workspace.document;
    QToolButton* const pinning = textButton("pinRouteButton", tr("Pin"), [this] { pin(); });
    pinning->setToolTip(tr("Pin the latest play, up to its present tick, to the map"));
    const auto offerPin = [this, pinning] { pinning->setEnabled(m_play.timeline() != nullptr); };
    connect(&m_play, &PlayMode::timelineReset, this, offerPin);
    offerPin();
    m_needRoute = {textButton("addReach", tr("+ Reach"), [this] { drawBox(true); }),
                   textButton("addAvoid", tr("+ Avoid"), [this] { drawBox(false); }), makeExpectButton(),
                   textButton("watchRoute", tr("Watch"), [this] { watch(); }),
                   textButton("removeRoute", tr("Remove"), [this] { removeCurrent(); })};
    auto* row = new QHBoxLayout;
    row->addWidget(pinning);
    std::ranges::for_each(m_needRoute, [row](QToolButton* button) { row->addWidget(button); });
    row->addStretch();
    for (const auto& [name, action] : {std::pair("undo", document.routeHistory().createUndoAction(this)),
                                       {"redo", document.routeHistory().createRedoAction(this)}}) {
        auto* button = new QToolButton;
        button->setObjectName(QString(name) + "Route");
        action->setIcon(icon(name));
        button->setDefaultAction(action);
        row->addWidget(button);
    }
    return row;
}

QToolButton* RoutesPanel::makeExpectButton()
{
    using enum Walk::Expectation::Kind;
    QToolButton* const button = textButton("addExpectation", tr("+ Goal"), [] {});
    button->setToolTip(tr("Expect the route to touch a goal, or never to die"));
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        std::vector<Walk::Expectation> offered{{.kind = Survive}};
        const Map& map = m_workspace.document.map();
        for (const MapSnapshot snapshot = m_workspace.session.snapshots.current();
             const Part& part : snapshot.entityGraph()->parts()) {
            if (part.kind == Part::Kind::Goal &&
                std::ranges::count(offered, goalNameOf(*map.entity(part.id)), &Walk::Expectation::goal) == 0) {
                offered.push_back({.kind = Goal, .goal = goalNameOf(*map.entity(part.id))});
            }
        }
        menu->clear();
        for (const Walk::Expectation& expectation : offered) {
            menu->addAction(textOf(expectation).replace('&', "&&"), this, [this, expectation] {
                if (const std::optional<Place> place = current()) {
                    edit(place->route, tr("Add Expectation"),
                         [&](Walk& route) { route.expectations.push_back(expectation); });
                }
            });
        }
    });
    return button;
}

void RoutesPanel::pin()
{
    Document& document = m_workspace.document;
    document.interruptGesture();
    const Result<Walk> route = routeFrom(*m_play.timeline(), document.map(), document.world());
    const Result<void> done = route ? pinRoute(document, *route) : std::unexpected(route.error());
    m_workspace.tools.report(done);
    if (!done) {
        return;
    }
    listRoutes();
    m_list->setCurrentItem(m_list->topLevelItem(m_list->topLevelItemCount() - 1));
    parentWidget()->show();
    parentWidget()->raise();
    const bool isWhole = !route->start || route->start == m_play.timeline()->walk().start;
    emit m_workspace.message(isWhole
                                 ? tr("Pinned. Its rows say what it must do; remove any that you do not mean")
                                 : tr("Pinned from the last edit on, since the play before it now goes another way"));
}

void RoutesPanel::setInFront(bool inFront)
{
    m_inFront = inFront;
    showCurrent();
}

std::optional<RoutesPanel::Place> RoutesPanel::current() const
{
    QTreeWidgetItem* const item = m_list->currentItem();
    if (item == nullptr) {
        return std::nullopt;
    }
    QTreeWidgetItem* const route = item->parent() != nullptr ? item->parent() : item;
    return Place{static_cast<std::size_t>(m_list->indexOfTopLevelItem(route)),
                 route != item ? std::optional<std::size_t>(route->indexOfChild(item)) : std::nullopt};
}

void RoutesPanel::listRoutes()
{
    const Map& map = m_workspace.document.map();
    const Place kept = current().value_or(Place());
    {
        const QSignalBlocker silence(m_list);
        m_list->clear();
        m_routes.clear();
        for (std::size_t index = 0; index < map.routes.size(); ++index) {
            const Result<Walk>& route = m_routes.emplace_back(parseWalk(map.routes[index], {}));
            auto* item = new QTreeWidgetItem(m_list, {QString::fromStdString(nameOfRoute(map, index))});
            item->setFlags(item->flags() | Qt::ItemIsEditable);
            for (const Walk::Expectation& expectation :
                 route ? route->expectations : std::span<const Walk::Expectation>()) {
                new QTreeWidgetItem(item, {textOf(expectation)});
            }
        }
        m_list->expandAll();
        if (QTreeWidgetItem* item =
                m_list->topLevelItem(static_cast<int>(std::min(kept.route, map.routes.size() - 1)))) {
            QTreeWidgetItem* const box = kept.expectation ? item->child(static_cast<int>(*kept.expectation)) : nullptr;
            m_list->setCurrentItem(box != nullptr ? box : item);
        }
    }
    showOutcomes();
}

void RoutesPanel::showOutcomes()
{
    const std::vector<RouteOutcome>& outcomes = m_runner.outcomes();
    const bool known = !m_runner.isBusy() && outcomes.size() == m_routes.size();
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        const QSignalBlocker silence(m_list);
        QTreeWidgetItem& item = *m_list->topLevelItem(row);
        const std::optional<bool> passed = known ? std::optional(outcomes[row].passed()) : std::nullopt;
        showVerdict(item, passed ? (*passed ? tr("pass") : tr("FAIL")) : tr("running…"), passed);
        for (int box = 0; box < item.childCount(); ++box) {
            const std::optional<bool> held = known && box < std::ssize(outcomes[row].held)
                                                 ? std::optional<bool>(outcomes[row].held[box])
                                                 : std::nullopt;
            showVerdict(*item.child(box), held ? (*held ? tr("holds") : tr("broken")) : "", held);
        }
    }
    showCurrent();
}

void RoutesPanel::showCurrent()
{
    const std::optional<Place> place = current();
    const Walk* const route = place && m_routes.at(place->route) ? &*m_routes[place->route] : nullptr;
    std::ranges::for_each(m_needRoute, [&](QToolButton* button) { button->setEnabled(place.has_value()); });
    const Walk::Expectation* const chosen =
        route != nullptr && place->expectation ? &route->expectations.at(*place->expectation) : nullptr;
    m_corners->setVisible(chosen != nullptr && chosen->hasBox());
    m_timeLimit->setVisible(chosen != nullptr && chosen->isAim());
    Overlay overlay;
    for (std::size_t index = 0; route != nullptr && index < route->expectations.size(); ++index) {
        addExpectation(overlay, route->expectations[index], index == place->expectation);
        if (index == place->expectation) {
            m_low->display(shownAxes().lowCornerOf(route->expectations[index].box));
            m_high->display(shownAxes().highCornerOf(route->expectations[index].box));
            m_within->display(static_cast<double>(route->expectations[index].within.value_or(0)) * secondsPerTick);
        }
    }
    if (m_workspace.isPlaying()) {
        overlay.tags.clear();
    }
    m_workspace.setOverlay("route", m_inFront ? std::move(overlay) : Overlay{});
    if (place) {
        m_workspace.tools.setRouteBox({place->route, m_workspace.tools.bench().routeBox.reach});
    } else if (m_workspace.tools.kind() == ToolKind::RouteBox) {
        m_workspace.tools.choose(ToolKind::Select);
    }

    const std::vector<RouteOutcome>& outcomes = m_runner.outcomes();
    if (place && place->route < outcomes.size() && !outcomes[place->route].passed()) {
        m_advice->setText(shownAxes().restated(outcomes[place->route].failures.front().what));
    } else {
        m_advice->setText(
            place ? tr("F2 renames a route; a double click watches it.")
                  : tr("Play a route that must stay passable, and pin it. It then runs again after each edit."));
    }
}

void RoutesPanel::drawBox(bool reach)
{
    const std::size_t route = current()->route;
    if (!m_routes[route]) {
        m_workspace.tools.report(std::unexpected(m_routes[route].error()));
        return;
    }
    m_workspace.tools.setRouteBox({route, reach});
    m_workspace.tools.choose(ToolKind::RouteBox);
}

void RoutesPanel::editCurrent(const QString& name, const std::function<void(Walk::Expectation&)>& change)
{
    if (const std::optional<Place> place = current(); place && place->expectation) {
        edit(place->route, name, [&](Walk& route) {
            if (*place->expectation < route.expectations.size()) {
                change(route.expectations[*place->expectation]);
            }
        });
    }
}

void RoutesPanel::resizeBox()
{
    editCurrent(tr("Resize Route Box"), [&](Walk::Expectation& expectation) {
        expectation.box = Bounds::between(m_low->value(), m_high->value());
    });
}

void RoutesPanel::removeCurrent()
{
    // The second click of a double click can come before the list has heard of the first.
    listRoutes();
    if (!current()) {
        return;
    }
    const Place place = *current();
    if (place.expectation) {
        edit(place.route, tr("Remove Expectation"), [&](Walk& route) {
            route.expectations.erase(route.expectations.begin() + static_cast<std::ptrdiff_t>(*place.expectation));
        });
    } else {
        removeRoute(m_workspace.document, place.route);
    }
}

void RoutesPanel::watch()
{
    const Result<Walk>& route = m_routes.at(current()->route);
    if (const Result<void> started = route ? m_play.replay(*route) : std::unexpected(route.error()); !started) {
        showProblem(this, tr("The route was not played."), started.error());
    }
}

void RoutesPanel::edit(std::size_t route, const QString& name, const std::function<void(Walk&)>& change)
{
    m_workspace.tools.report(editRoute(m_workspace.document, route, name, change));
}

QWidget* makeRouteTally(const RouteRunner& runner)
{
    auto* tally = new QLabel;
    tally->setObjectName("routeTally");
    QObject::connect(&runner, &RouteRunner::changed, tally, [&runner, tally] {
        const std::vector<RouteOutcome>& outcomes = runner.outcomes();
        const auto passed = std::ranges::count_if(outcomes, &RouteOutcome::passed);
        tally->setForegroundRole(roleFor(passed == std::ssize(outcomes)));
        tally->setText(outcomes.empty() ? "" : QWidget::tr("Routes: %1 of %2 pass").arg(passed).arg(outcomes.size()));
    });
    return tally;
}

} // namespace brushwalk
