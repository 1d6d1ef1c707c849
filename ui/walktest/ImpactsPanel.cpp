#include "ui/walktest/ImpactsPanel.h"

#include "editor/formats/ImpactsFile.h"
#include "editor/tools/ShownAxes.h"
#include "runtime/collision/TraceText.h"
#include "runtime/map/Text.h"
#include "runtime/review/EncounterText.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Fields.h"

#include <QEvent>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QTextBrowser>
#include <QTreeView>

#include <utility>

namespace brushwalk {
namespace {

enum class Kind : std::uint8_t { All, Blocked, WentOn, Passed };
constexpr std::array<std::string_view, 4> kindNames{"All", "Blocked", "Went on", "Passed"};

class ImpactFilter : public QSortFilterProxyModel {
public:
    ImpactFilter(ImpactModel& impacts, QObject* parent) : QSortFilterProxyModel(parent), m_impacts(impacts)
    {
        setSourceModel(&impacts);
        setSortRole(ImpactModel::sortRole);
    }

    void setFilter(Kind kind, const QString& words)
    {
        m_kind = kind;
        m_words = words.split(' ', Qt::SkipEmptyParts);
        invalidate();
    }

    bool matches(const Encounter& encounter) const
    {
        const Cause cause = encounter.why.cause;
        const Kind kind = encounter.isPassage() ? Kind::Passed : (encounter.blocked() ? Kind::Blocked : Kind::WentOn);
        if (m_kind != Kind::All && m_kind != kind) {
            return false;
        }
        const Trace& trace = encounter.first.trace;
        const std::array parts{encounter.why.text, nameOfHit(trace), contentsFlags().describe(trace.contents),
                               std::string(encounter.outcome()), std::string(nameOf(cause))};
        const QString text = QString::fromStdString(joined(parts, " "));
        return std::ranges::all_of(m_words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    }

    int sourceRowOf(int row) const { return mapToSource(index(row, 0)).row(); }

protected:
    bool filterAcceptsRow(int row, const QModelIndex& /*parent*/) const override { return matches(m_impacts.at(row)); }

private:
    ImpactModel& m_impacts;
    Kind m_kind = Kind::All;
    QStringList m_words;
};

QTreeView* makeTable(QAbstractItemModel& rows)
{
    auto* table = new QTreeView;
    table->setObjectName("impactList");
    table->setModel(&rows);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setAlternatingRowColors(true);
    table->setFrameShape(QFrame::NoFrame);
    table->setSortingEnabled(true);
    table->sortByColumn(ImpactModel::Tick, Qt::AscendingOrder);
    table->setMinimumHeight(3 * table->fontMetrics().height());
    table->header()->setMinimumSectionSize(20);
    const std::array<const char*, ImpactModel::ColumnCount> widest{
        "0000-0000",     "Brush", "invisible clip brush: wall is 224 high; a jump", "Response", "edge",
        "solid, detail", "Ratio"};
    for (int column = 0; column < ImpactModel::ColumnCount; ++column) {
        table->header()->resizeSection(column, table->fontMetrics().horizontalAdvance(widest.at(column)) + 10);
    }
    return table;
}

QString detailsHtml(const Map& map, const Encounter& encounter, std::span<const SweepRecord> sweeps,
                    const QColor& labelInk)
{
    const auto escaped = [](const std::string& text) { return shownAxes().restated(text).toHtmlEscaped(); };
    QString html = "<b>" + escaped(encounter.why.text) + "</b><table>";
    const auto addRow = [&](const std::string& label, const std::string& value) {
        html += "<tr><td style='color: " + labelInk.name() + "; padding-right: 6px; white-space: nowrap'>" +
                escaped(label) + "</td><td>" + escaped(value) + "</td></tr>";
    };
    for (const auto& [label, value] : detailsOf(map, encounter)) {
        addRow(label, value);
    }
    int number = 0;
    for (const auto& [query, trace] : sweeps) {
        const std::string move = query.from == query.to ? "in place" : readable(query.to - query.from);
        const std::string answer =
            trace.startSolid ? "inside " + nameOfHit(trace) : nameOfHit(trace) + " at " + readable(trace.ratio);
        addRow("Sweep " + std::to_string(++number), move + ": " + (trace.hit ? answer : "free"));
    }
    return html + "</table>";
}

class ImpactsPanel : public QWidget {
public:
    ImpactsPanel(Workspace& workspace, PlayMode& play, ImpactModel& impacts)
        : m_workspace(workspace), m_play(play), m_impacts(impacts), m_filter(new ImpactFilter(impacts, this)),
          m_table(makeTable(*m_filter))
    {
        m_details->setObjectName("impactDetails");
        m_details->setFrameShape(QFrame::NoFrame);
        m_details->setMinimumHeight(2 * fontMetrics().height());
        m_details->setPlaceholderText(tr("Press F5 and walk into something. Click a row to see why it happened, with "
                                         "the sweeps of its tick; double-click to go there."));
        auto* halves = new QSplitter(Qt::Vertical);
        halves->addWidget(m_table);
        halves->addWidget(m_details);
        halves->setSizes({1000, 950});
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(2, 2, 2, 2);
        layout->setSpacing(2);
        layout->addLayout(makeFilterRow());
        layout->addWidget(halves, 1);
        layout->addLayout(makeFooter());
        connectTable();
    }
    ~ImpactsPanel() override { m_play.pauseAt(nullptr); }

protected:
    void changeEvent(QEvent* event) override
    {
        QWidget::changeEvent(event);
        if (event->type() == QEvent::PaletteChange) {
            showChosen();
        }
    }

private:
    QLayout* makeFilterRow()
    {
        auto* words = new QLineEdit;
        words->setObjectName("impactFilter");
        words->setPlaceholderText(tr("Filter"));
        words->setClearButtonEnabled(true);
        auto* kind = new ChoiceField(kindNames);
        kind->setObjectName("impactKind");
        kind->setFocusPolicy(Qt::NoFocus);
        auto* pauses = new QCheckBox(tr("Pause on a match"));
        pauses->setObjectName("pauseOnMatch");
        pauses->setToolTip(tr("Play pauses on the next impact that this filter would list"));
        pauses->setFocusPolicy(Qt::NoFocus);
        const auto apply = [this, words, kind] {
            m_filter->setFilter(static_cast<Kind>(kind->currentIndex()), words->text());
        };
        connect(words, &QLineEdit::textChanged, this, apply);
        connect(words, &QLineEdit::returnPressed, words, &QWidget::clearFocus);
        connect(kind, &QComboBox::activated, this, apply);
        m_play.pauseAt(
            [this, pauses](const Encounter& encounter) { return pauses->isChecked() && m_filter->matches(encounter); });
        auto* row = new QHBoxLayout;
        row->addWidget(words, 1);
        row->addWidget(kind);
        row->addWidget(pauses);
        return row;
    }

    QLayout* makeFooter()
    {
        QLabel* const summary = remark();
        QToolButton* const csv = textButton("exportCsv", tr("CSV…"), [this] { exportAs(".csv"); });
        QToolButton* const json = textButton("exportJson", tr("JSON…"), [this] { exportAs(".json"); });
        QToolButton* const clear = textButton("clearImpacts", tr("Clear"), [this] { m_play.forget(); });
        clear->setToolTip(tr("Drop the latest play, with its path and its impacts"));
        auto* row = new QHBoxLayout;
        row->addSpacing(4);
        row->addWidget(summary, 1);
        for (QToolButton* button : {csv, json, clear}) {
            button->setFocusPolicy(Qt::NoFocus);
            row->addWidget(button);
        }
        const auto summarise = [=, this] {
            const QString all = QString::fromStdString(counted(m_impacts.rowCount(), "impact", "impacts"));
            summary->setText(
                m_filter->rowCount() < m_impacts.rowCount() ? tr("%1 of %2").arg(m_filter->rowCount()).arg(all) : all);
            for (QToolButton* button : {csv, json}) {
                button->setToolTip(tr("Export the rows that are listed, in their order"));
                button->setEnabled(m_filter->rowCount() > 0);
            }
            clear->setEnabled(m_play.timeline() != nullptr);
        };
        summarise();
        connect(m_filter, &QAbstractItemModel::rowsInserted, this, summarise);
        connect(m_filter, &QAbstractItemModel::rowsRemoved, this, summarise);
        connect(m_filter, &QAbstractItemModel::layoutChanged, this, summarise);
        connect(&shownAxes(), &ShownAxes::changed, this, &ImpactsPanel::showChosen);
        connect(&m_impacts, &ImpactModel::chosenChanged, this, summarise);
        return row;
    }

    void connectTable()
    {
        connect(&m_impacts, &ImpactModel::chosenChanged, this, &ImpactsPanel::showChosen);
        // A click on the row that is already current chooses it again, after the selection has moved on.
        connect(m_table, &QTreeView::clicked, this,
                [this](const QModelIndex& index) { m_impacts.choose(m_filter->sourceRowOf(index.row())); });
        connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                [this](const QItemSelection& rows) {
                    if (!rows.isEmpty() && !m_following && m_table->hasFocus()) {
                        m_impacts.choose(m_filter->sourceRowOf(rows.first().top()));
                    }
                });
        connect(m_table, &QTreeView::doubleClicked, this, [this](const QModelIndex& index) {
            m_play.seek(m_impacts.at(m_filter->sourceRowOf(index.row())).first.tick);
            emit m_play.overviewRequested();
        });
    }

    void showChosen()
    {
        const std::optional<int> row = m_impacts.chosen();
        const QString html = row ? detailsHtml(m_workspace.document.map(), m_impacts.at(*row), m_impacts.sweeps(),
                                               palette().placeholderText().color())
                                 : "";
        if (std::exchange(m_shownHtml, html) == html) {
            return;
        }
        m_details->setHtml(html);
        const QScopedValueRollback following(m_following, true);
        m_table->setCurrentIndex(row ? m_filter->mapFromSource(m_impacts.index(*row, 0)) : QModelIndex());
    }

    void exportAs(const std::string& extension)
    {
        m_play.pause();
        const Document& document = m_workspace.document;
        const auto path =
            askFileToSave(this, tr("Export Impacts"),
                          document.path().parent_path() / (document.path().stem() += "-impacts" + extension),
                          tr("Impacts (*%1)").arg(QString::fromStdString(extension)));
        if (!path) {
            return;
        }
        std::vector<const Encounter*> listed;
        listed.reserve(m_filter->rowCount());
        for (int row = 0; row < m_filter->rowCount(); ++row) {
            listed.push_back(&m_impacts.at(m_filter->sourceRowOf(row)));
        }
        if (const Result<void> saved = saveEncounters(document.map(), listed, *path); !saved) {
            showProblem(this, tr("The impacts were not exported."), saved.error());
        } else {
            emit m_workspace.message(tr("Saved %1").arg(toQString(*path)));
        }
    }

    Workspace& m_workspace;
    PlayMode& m_play;
    ImpactModel& m_impacts;
    ImpactFilter* m_filter;
    QTreeView* m_table;
    QTextBrowser* m_details = new QTextBrowser;
    QString m_shownHtml;
    /// The table's current row is being moved to the chosen one, and not by the user.
    bool m_following = false;
};

} // namespace

QWidget* makeImpactsPanel(Workspace& workspace, PlayMode& play, ImpactModel& impacts)
{
    return new ImpactsPanel(workspace, play, impacts);
}

} // namespace brushwalk
