#include "ui/help/Manual.h"

#include "ui/help/ManualPages.h"
#include "ui/help/ManualView.h"
#include "ui/widgets/EmptyHint.h"
#include "ui/widgets/Fields.h"

#include <QDesktopServices>
#include <QListWidget>
#include <QScrollBar>
#include <QShortcut>

#include <vector>

namespace brushwalk {
namespace {

constexpr const char* windowName = "manualWindow";
constexpr int pageRole = Qt::UserRole;
constexpr int anchorRole = Qt::UserRole + 1;

class Manual : public QWidget {
public:
    explicit Manual(QWidget* window) : QWidget(window, Qt::Window)
    {
        setObjectName(windowName);
        setWindowTitle(tr("Brushwalk Manual"));
        m_search->setObjectName("manualSearch");
        m_search->setPlaceholderText(tr("Search the manual"));
        m_search->setClearButtonEnabled(true);
        m_list->setObjectName("manualList");
        m_list->setFrameShape(QFrame::NoFrame);
        m_list->setSpacing(2);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setFixedWidth(34 * fontMetrics().horizontalAdvance('0'));
        hintWhileEmpty(*m_list, tr("Nothing matches."));
        m_back->setArrowType(Qt::LeftArrow);
        m_back->setToolTip(tr("Back (Alt+Left)"));
        m_back->setShortcut(QKeySequence::Back);
        m_back->setEnabled(false);
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(6, 6, 6, 6);
        grid->addWidget(m_back, 0, 0);
        grid->addWidget(m_search, 0, 1);
        grid->addWidget(m_list, 1, 0, 1, 2);
        grid->addWidget(m_view, 0, 2, 2, 1);
        grid->setColumnStretch(2, 1);
        resize(1080, 820);

        connect(m_search, &QLineEdit::textChanged, this, &Manual::list);
        connect(m_search, &QLineEdit::returnPressed, this, [this] {
            m_list->setCurrentRow(m_list->count() > 0 ? (m_list->currentRow() + 1) % m_list->count() : -1);
        });
        connect(m_list, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
            if (item != nullptr) {
                go(item->data(pageRole).toString(), item->data(anchorRole).toString());
            }
        });
        connect(m_view, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            if (link.isRelative()) {
                go(m_view->pageOf(link), link.fragment());
            } else {
                QDesktopServices::openUrl(link);
            }
        });
        connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this, [this] {
            m_search->setFocus();
            m_search->selectAll();
        });
        connect(new QShortcut(QKeySequence::Cancel, this), &QShortcut::activated, this, &QWidget::close);
        list();
        m_search->setFocus();
    }

    void go(const QString& page, const QString& anchor = {})
    {
        const Place left{m_view->page(), m_view->verticalScrollBar()->value()};
        if (!display(page)) {
            return;
        }
        m_view->goToSection(anchor);
        if (!left.page.isEmpty()) {
            m_trail.push_back(left);
            m_back->setEnabled(true);
        }
    }

    bool isBlank() const { return m_view->page().isEmpty(); }

private:
    struct Place {
        QString page;
        int scroll = 0;
    };

    bool display(const QString& page)
    {
        const bool shown = m_view->display(page);
        m_view->highlight(m_search->text());
        markPage();
        return shown;
    }

    void goBack()
    {
        const Place place = m_trail.back();
        m_trail.pop_back();
        m_back->setEnabled(!m_trail.empty());
        display(place.page);
        m_view->scrollTo(place.scroll);
    }

    bool isSearching() const { return !m_search->text().trimmed().isEmpty(); }

    void list()
    {
        const auto add = [this](const QString& text, const QString& page, const QString& anchor) {
            auto* item = new QListWidgetItem(text, m_list);
            item->setToolTip(text);
            item->setData(pageRole, page);
            item->setData(anchorRole, anchor);
        };
        const QSignalBlocker silence(m_list);
        m_list->clear();
        if (isSearching()) {
            for (const auto& [page, section] : searchManual(m_search->text())) {
                add(section.start == 0 ? page.title : page.title + " › " + section.heading, page.path, section.anchor);
            }
        } else {
            for (const ManualPage& page : manualPages()) {
                add(page.title, page.path, {});
            }
        }
        m_view->highlight(m_search->text());
        markPage();
    }

    void markPage()
    {
        if (!isSearching()) {
            const QSignalBlocker silence(m_list);
            const QModelIndexList rows =
                m_list->model()->match(m_list->model()->index(0, 0), pageRole, m_view->page(), 1, Qt::MatchExactly);
            m_list->setCurrentRow(rows.isEmpty() ? -1 : rows.first().row());
        }
    }

    QToolButton* m_back = textButton("manualBack", tr("Back"), [this] { goBack(); });
    QLineEdit* m_search = new QLineEdit;
    QListWidget* m_list = new QListWidget;
    ManualView* m_view = new ManualView;
    std::vector<Place> m_trail;
};

} // namespace

void showManual(QWidget* window, const QString& page)
{
    auto* manual = dynamic_cast<Manual*>(window->findChild<QWidget*>(windowName));
    if (manual == nullptr) {
        manual = new Manual(window);
    }
    manual->show();
    manual->raise();
    manual->activateWindow();
    if (!page.isEmpty()) {
        manual->go(page);
    }
    if (manual->isBlank()) {
        manual->go(manualPages().front().path);
    }
}

} // namespace brushwalk
