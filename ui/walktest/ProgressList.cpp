#include "ui/walktest/ProgressList.h"

#include "runtime/sim/Narration.h"
#include "ui/widgets/EmptyHint.h"
#include "ui/widgets/Fields.h"

#include <QHeaderView>

namespace brushwalk {

ProgressList::ProgressList(const Document& document, PlayMode& play) : m_play(play)
{
    m_list->setObjectName("progressList");
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setMinimumHeight(2 * fontMetrics().height());
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    hintWhileEmpty(*m_list, tr("Items, flags and counters show here."));
    m_more = textButton("giveOrSet", tr("Give / Set"), [this] { changeBy(1); });
    m_less = textButton("takeOrClear", tr("Take / Clear"), [this] { changeBy(-1); });
    for (QToolButton* button : {m_more, m_less}) {
        button->setToolTip(tr("In a pause, changes the chosen item or flag. Such a play cannot be pinned."));
    }
    setLayout(listAboveButtons(m_list, {m_more, m_less}));
    layout()->setContentsMargins({});
    connect(&play, &PlayMode::tickChanged, this, &ProgressList::display);
    connect(&play, &PlayMode::phaseChanged, this, &ProgressList::display);
    connect(&document, &Document::changed, this, &ProgressList::display);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &ProgressList::display);
    display();
}

std::vector<ProgressList::Row> ProgressList::rowsOf(const Simulation& simulation)
{
    const Activity& activity = simulation.state().activity;
    std::vector<Row> items;
    std::vector<Row> others;
    std::set<std::string_view> listed;
    const auto addItem = [&](const ItemName& name) {
        if (const int held = activity.inventory.countOf(name.text()); listed.insert(name.text()).second) {
            items.push_back({QString::fromUtf8(name.text()),
                             held == 0 ? tr("not held") : (held == 1 ? tr("held") : tr("%1 held").arg(held)),
                             Intervention{.item = name, .count = held}});
        }
    };
    for (const Part& part : simulation.entityGraph().parts()) {
        const auto label = [&] { return QString::fromStdString(labelOf(*simulation.map().entity(part.id))); };
        if (part.kind == Part::Kind::Item) {
            addItem(part.item);
        } else if (part.kind == Part::Kind::Flag) {
            others.push_back({label(), activity.isOn(part) ? tr("on") : tr("off"),
                              Intervention{.flag = part.id, .count = activity.isOn(part) ? 1 : 0}});
        } else if (const PartState state = activity.stateOf(part);
                   part.count > 1 || simulation.map().entity(part.id)->definition().behaviour == Behaviour::Counter) {
            others.push_back({label(), tr("%1 of %2")
                                           .arg(state.phase == PartState::Phase::Resting ? part.count : state.count)
                                           .arg(part.count)});
        }
        for (const Condition& need : part.needs) {
            if (need.flags.empty()) {
                addItem(need.name);
            }
        }
    }
    std::ranges::move(others, std::back_inserter(items));
    return items;
}

void ProgressList::display()
{
    const QSignalBlocker silence(m_list);
    m_rows = m_play.timeline() != nullptr ? rowsOf(m_play.timeline()->simulation()) : std::vector<Row>();
    while (m_list->topLevelItemCount() > std::ssize(m_rows)) {
        delete m_list->takeTopLevelItem(m_list->topLevelItemCount() - 1);
    }
    for (int index = 0; index < std::ssize(m_rows); ++index) {
        QTreeWidgetItem* const item =
            index < m_list->topLevelItemCount() ? m_list->topLevelItem(index) : new QTreeWidgetItem(m_list);
        item->setText(0, m_rows[index].name);
        item->setText(1, m_rows[index].value);
    }
    const int chosen = m_list->indexOfTopLevelItem(m_list->currentItem());
    const std::optional<Intervention> now =
        chosen >= 0 && m_play.phase() == PlayMode::Phase::Paused ? m_rows[chosen].now : std::nullopt;
    m_more->setEnabled(now && (now->flag == noId || now->count == 0));
    m_less->setEnabled(now && now->count > 0);
}

void ProgressList::changeBy(int step)
{
    if (std::optional<Intervention> change = m_rows.at(m_list->indexOfTopLevelItem(m_list->currentItem())).now) {
        change->count += step;
        m_play.intervene(*change);
    }
}

} // namespace brushwalk
