#include "ui/panels/ConnectionsForm.h"

#include "editor/document/EntityEdits.h"
#include "runtime/map/Properties.h"
#include "runtime/map/References.h"
#include "runtime/sim/Narration.h"
#include "ui/widgets/Dialogs.h"

#include <QCoreApplication>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

namespace brushwalk {
namespace {

constexpr int mostIncomingShown = 8;

/// What the source does to the entity, a phrase for each way.
std::vector<std::string> dealingsOf(const Entity& source, const Entity& entity)
{
    const std::string name = entity.targetName();
    std::vector<std::string> phrases;
    for (const NameReference& reference : referencesOf(source)) {
        if (reference.isNeed() &&
            reference.name == (givenNameOf(entity).empty() ? inventoryNameOf(entity) : givenNameOf(entity))) {
            phrases.emplace_back("needs it");
        } else if (!reference.isNeed() && reference.key != "connections" && reference.name == name) {
            phrases.push_back(reference.key);
        }
    }
    for (const Connection& connection : Properties(source).connections()) {
        if (!name.empty() && connection.target == name) {
            phrases.push_back("on " + std::string(nameOf(connection.on)) + ", " +
                              std::string(nameOf(connection.action)));
        }
    }
    phrases.erase(std::ranges::unique(phrases).begin(), phrases.end());
    return phrases;
}

} // namespace

ConnectionsForm::ConnectionsForm(Workspace& workspace) : m_workspace(workspace)
{
    auto* add = new QPushButton(tr("Add Connection"));
    add->setObjectName("addConnection");
    add->setFocusPolicy(Qt::NoFocus);
    add->setToolTip(tr("When something happens to this entity, do something to another."));
    m_incoming->setObjectName("incoming");
    m_incoming->setFocusPolicy(Qt::NoFocus);
    m_incoming->setSelectionMode(QAbstractItemView::NoSelection);
    m_incoming->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_incoming->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* title = new QHBoxLayout;
    title->addWidget(heading(tr("Connections")), 1);
    title->addWidget(add);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->setSpacing(4);
    layout->addLayout(title);
    layout->addLayout(m_rowLayout);
    layout->addWidget(m_incomingTitle);
    layout->addWidget(m_incoming);
    connect(add, &QPushButton::clicked, this, [this] {
        m_workspace.tools.report(edit([](std::vector<Connection>& all) { all.emplace_back(); }));
        // The new row has its place only once the Inspector has been laid out again.
        QTimer::singleShot(0, this, &ConnectionsForm::revealLastRow);
    });
    // Selecting refills the list, so it waits until the click is over.
    connect(m_incoming, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        const auto select = [this, id = item->data(Qt::UserRole).value<Id>()] {
            if (m_workspace.document.map().entity(id) != nullptr) {
                m_workspace.document.select({id});
            }
        };
        QMetaObject::invokeMethod(this, select, Qt::QueuedConnection);
    });
}

Result<void> ConnectionsForm::edit(const std::function<void(std::vector<Connection>&)>& change)
{
    Document& document = m_workspace.document;
    const Entity* const entity = document.map().entity(m_id);
    if (entity == nullptr) {
        return {};
    }
    const std::string key(connectionsKey().name);
    if (const std::string* json = entity->properties.json(key); json != nullptr && !withProperty(*entity, key, *json)) {
        return refusal(R"(Its key "connections" holds something else. Fix or remove that first)");
    }
    std::vector<Connection> all = Properties(*entity).connections();
    change(all);
    Result<void> done =
        setEntityProperty(document, m_id, key, all.empty() ? std::nullopt : std::optional(connectionsJson(all)));
    if (!done) {
        display(*document.map().entity(m_id));
    }
    return done;
}

Result<void> ConnectionsForm::editRow(std::size_t index, const std::function<void(Connection&)>& change)
{
    // A row that is being hidden gives up its focus, and so may still send what was typed in it.
    return edit([&](std::vector<Connection>& all) {
        if (index < all.size()) {
            change(all[index]);
        }
    });
}

void ConnectionsForm::addRow()
{
    const std::size_t index = m_rows.size();
    const QString number = " " + QString::number(index + 1);
    ToolBox& tools = m_workspace.tools;
    const auto setTarget = [this, index](const std::string& name) {
        return editRow(index, [&](Connection& each) { each.target = name; });
    };
    auto* frame = new QFrame;
    frame->setFrameShape(QFrame::StyledPanel);
    const Row row{
        frame,
        new ChoiceField(signalNames),
        new ChoiceField(actionNames),
        new NameField(m_workspace.document, tools, "connection target" + number, &Entity::targetName, setTarget),
        new NumberField("s"),
        new QCheckBox(tr("once"))};
    QToolButton* const remove = rowButton("delete", tr("Remove this connection"));
    row.on->setObjectName("connection on" + number);
    row.on->setToolTip(tr("activate: when it would fire its target. opened, closed: when a door, button or lift has "
                          "arrived. leave: when the player leaves it."));
    row.action->setObjectName("connection do" + number);
    row.action->setToolTip(tr("open and close also start and stop a platform. set and clear are for flags."));
    row.delay->setObjectName("connection delay" + number);
    row.once->setObjectName("connection once" + number);
    row.once->setToolTip(tr("It acts only the first time."));
    remove->setObjectName("remove connection" + number);
    auto* grid = new QGridLayout(frame);
    grid->setContentsMargins(4, 3, 2, 3);
    grid->setSpacing(3);
    grid->addWidget(new QLabel(tr("On")), 0, 0);
    grid->addWidget(row.on, 0, 1);
    grid->addWidget(new QLabel(tr("after")), 0, 2);
    grid->addWidget(row.delay, 0, 3);
    grid->addWidget(row.once, 0, 4);
    grid->addWidget(remove, 0, 5);
    grid->addWidget(new QLabel(tr("Do")), 1, 0);
    grid->addWidget(row.action, 1, 1);
    grid->addWidget(row.target, 1, 2, 1, 4);
    grid->setColumnStretch(3, 1);
    m_rowLayout->addWidget(frame);
    m_rows.push_back(row);

    const auto change = [this, index, &tools](const std::function<void(Connection&)>& how) {
        tools.report(editRow(index, how));
    };
    connect(row.on, &QComboBox::activated, this,
            [change](int chosen) { change([&](Connection& each) { each.on = static_cast<Signal>(chosen); }); });
    connect(row.action, &QComboBox::activated, this,
            [change](int chosen) { change([&](Connection& each) { each.action = static_cast<Action>(chosen); }); });
    connect(row.delay, &NumberField::edited, this,
            [change](double seconds) { change([&](Connection& each) { each.delay = seconds; }); });
    connect(row.once, &QCheckBox::clicked, this,
            [change](bool once) { change([&](Connection& each) { each.once = once; }); });
    connect(remove, &QToolButton::clicked, this, [this, index, &tools] {
        tools.report(edit([&](std::vector<Connection>& all) {
            if (index < all.size()) {
                all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
            }
        }));
    });
}

void ConnectionsForm::revealLastRow()
{
    const auto last =
        std::ranges::find_if(m_rows.rbegin(), m_rows.rend(), [](const Row& row) { return row.frame->isVisible(); });
    for (QWidget* holder = this; holder != nullptr && last != m_rows.rend(); holder = holder->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(holder)) {
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            area->ensureWidgetVisible(last->frame);
        }
    }
}

void ConnectionsForm::listIncoming(const Entity& entity)
{
    m_incoming->clear();
    const bool isKnown = !entity.targetName().empty() || !inventoryNameOf(entity).empty();
    for (const auto& [id, source] : m_workspace.document.map().entities()) {
        for (const std::string& phrase : isKnown ? dealingsOf(*source, entity) : std::vector<std::string>()) {
            auto* item = new QListWidgetItem(QString::fromStdString(labelOf(*source) + ": " + phrase), m_incoming);
            item->setData(Qt::UserRole, QVariant::fromValue(id));
            item->setToolTip(plainToolTip(item->text() + tr(". Click to select it.")));
        }
    }
    const int rows = std::min(m_incoming->count(), mostIncomingShown);
    m_incoming->setFixedHeight(rows * std::max(m_incoming->sizeHintForRow(0), 0) + 2 * m_incoming->frameWidth());
    m_incoming->setVisible(rows > 0);
    m_incomingTitle->setVisible(rows > 0);
}

void ConnectionsForm::display(const Entity& entity)
{
    m_id = entity.id;
    const std::vector<Connection> all = Properties(entity).connections();
    while (m_rows.size() < all.size()) {
        addRow();
    }
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        if (index < all.size()) {
            row.on->setCurrentIndex(static_cast<int>(all[index].on));
            row.action->setCurrentIndex(static_cast<int>(all[index].action));
            row.target->display(all[index].target);
            row.delay->display(all[index].delay);
            row.once->setChecked(all[index].once);
        }
        row.frame->setVisible(index < all.size());
    }
    listIncoming(entity);
}

} // namespace brushwalk
