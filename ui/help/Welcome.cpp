#include "ui/help/Welcome.h"

#include "editor/session/EditorSettings.h"
#include "editor/session/MapFiles.h"
#include "editor/session/Wording.h"
#include "runtime/play/WindowSize.h"
#include "ui/help/Samples.h"
#include "ui/help/TutorialStrip.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QDialog>
#include <QFileInfo>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>
#include <QTimer>
#include <QWindow>

#include <functional>
#include <utility>

namespace brushwalk {
namespace {

constexpr const char* atStartSetting = "welcome";
constexpr int cardsInRow = 4;
constexpr int mostRecentShown = 6;
/// A card's width where the screen has room, in line heights.
constexpr int roomyCardRows = 13;
constexpr int welcomeMargin = 24;
constexpr int cardSpacing = 10;

class Card : public QAbstractButton {
public:
    /// Without a picture it shows the editor's icon.
    Card(const QString& title, const QString& line, QPixmap picture, int width) : m_picture(std::move(picture))
    {
        setText(title);
        setAccessibleDescription(line);
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        const int row = fontMetrics().lineSpacing();
        const int textRows = width < roomyCardRows * row ? 4 : 3;
        setFixedSize(width, width * 9 / 16 + textRows * row + 2 * padding + 2);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        QPainterPath outline;
        outline.addRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 6, 6);
        painter.fillPath(outline, palette().base());
        const QRect frame(0, 0, width(), width() * 9 / 16);
        QPainterPath top;
        top.addRect(frame);
        painter.setClipPath(outline.intersected(top));
        if (m_picture.isNull()) {
            painter.fillRect(frame, palette().highlight().color().darker(220));
            QApplication::windowIcon().paint(&painter, frame.adjusted(0, 20, 0, -20));
        } else {
            painter.drawPixmap(frame, m_picture);
        }
        painter.setClipping(false);

        const QRect words(padding, frame.height() + padding - 2, width() - 2 * padding, height());
        painter.setPen(palette().placeholderText().color());
        painter.drawText(words.translated(0, fontMetrics().lineSpacing() + 2), Qt::TextWordWrap,
                         accessibleDescription());
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(palette().text().color());
        painter.drawText(words, Qt::TextHideMnemonic, text());
        painter.strokePath(outline,
                           underMouse() || hasFocus() ? QPen(palette().highlight(), 2) : QPen(palette().mid(), 1));
    }

private:
    static constexpr int padding = 9;
    QPixmap m_picture;
};

class Welcome : public QDialog {
public:
    /// The editor's shortcuts work in a tool window.
    Welcome(QWidget* window, MapFiles& files) : QDialog(window, Qt::Tool), m_files(files)
    {
        setObjectName("welcomePage");
        setWindowTitle(tr("Welcome"));
        setAttribute(Qt::WA_DeleteOnClose);
        auto* columns = new QHBoxLayout(this);
        columns->setContentsMargins(welcomeMargin, 20, welcomeMargin, 20);
        columns->setSpacing(welcomeMargin);
        columns->setSizeConstraint(QLayout::SetFixedSize);
        columns->addLayout(makeStartColumn());
        columns->addLayout(makeCards());
        QCoreApplication::instance()->installEventFilter(this);
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const bool pressedOutside =
            event->type() == QEvent::MouseButtonPress && watched->isWindowType() && watched != windowHandle();
        const bool typedOutside = event->type() == QEvent::KeyPress && !hasKeyboard();
        if (isVisible() && (pressedOutside || typedOutside || event->type() == QEvent::Shortcut)) {
            close();
        }
        // Esc is one of the editor's shortcuts too, and would deselect.
        if (event->type() == QEvent::ShortcutOverride && isVisible() && hasKeyboard() &&
            static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            event->accept();
        }
        return false;
    }

private:
    bool hasKeyboard() const { return QGuiApplication::focusWindow() == windowHandle(); }

    /// The width of each card, and of the buttons beside them.
    int columnWidth() const
    {
        const int room = largestWindowOn(*screen()).width() - 3 * welcomeMargin - (cardsInRow - 1) * cardSpacing;
        return std::min(roomyCardRows * fontMetrics().lineSpacing(), room / (cardsInRow + 1));
    }

    /// The page closes before `run` can open a dialog.
    template <typename Button>
    Button* choice(Button* button, const QString& name, const std::function<void()>& run)
    {
        button->setObjectName(name);
        connect(button, &QAbstractButton::clicked, this, [this, run] {
            QTimer::singleShot(0, parentWidget(), run);
            close();
        });
        return button;
    }

    static QPushButton* wideButton(const QIcon& picture, const QString& text)
    {
        auto* button = new QPushButton(picture, " " + text);
        button->setMinimumHeight(2 * button->fontMetrics().lineSpacing());
        return button;
    }

    QLayout* makeStartColumn()
    {
        const int width = columnWidth();
        QLabel* const name = heading("Brushwalk");
        QFont large = name->font();
        large.setPointSizeF(2.2 * large.pointSizeF());
        name->setFont(large);
        name->setContentsMargins({});
        QLabel* const motto = remark(tr("Draw a wall, press F5, and walk into it."));
        motto->setFixedWidth(width);
        auto* column = new QVBoxLayout;
        column->setSpacing(4);
        column->addWidget(name);
        column->addWidget(motto);
        column->addSpacing(10);
        MapFiles* const files = &m_files;
        column->addWidget(
            choice(wideButton(icon("new"), tr("New Map")), "welcomeNew", [files] { files->startEmpty(); }));
        column->addWidget(
            choice(wideButton(icon("open"), tr("Open…")), "welcomeOpen", [files] { files->askAndOpen(); }));
        column->addSpacing(6);
        column->addWidget(heading(tr("Recent")));
        QStringList recent = MapFiles::recent();
        recent.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
        for (const QString& path : recent.mid(0, mostRecentShown)) {
            auto* button = new QToolButton;
            button->setText(
                fontMetrics().elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, width - 20).replace('&', "&&"));
            button->setToolTip(path.toHtmlEscaped());
            button->setAutoRaise(true);
            button->setCursor(Qt::PointingHandCursor);
            column->addWidget(choice(button, "welcomeRecent", [files, path] { files->switchTo(toPath(path)); }));
        }
        if (recent.isEmpty()) {
            QLabel* const none = remark(tr("Maps that you open or save are listed here."));
            none->setFixedWidth(width);
            column->addWidget(none);
        }
        column->addStretch();
        auto* atStart = new QCheckBox(tr("Show this at start"));
        atStart->setObjectName("welcomeAtStart");
        atStart->setChecked(welcomesAtStart());
        connect(atStart, &QCheckBox::toggled, this, [](bool on) { EditorSettings().setValue(atStartSetting, on); });
        column->addWidget(atStart);
        return column;
    }

    QLayout* makeCards()
    {
        auto* grid = new QGridLayout;
        grid->setSpacing(cardSpacing);
        const auto add = [grid](Card* card) {
            grid->addWidget(card, grid->count() / cardsInRow, grid->count() % cardsInRow);
        };
        add(choice(new Card(tr("Tutorial"), tr("New here? Build and walk your first level."), {}, columnWidth()),
                   "welcomeTutorial", [window = parentWidget()] { showTutorial(window); }));
        for (const Sample& sample : samples()) {
            add(choice(new Card(QString(sample.title).remove('&'), sample.line,
                                QPixmap(QString(":/help/pictures/%1.jpg").arg(sample.name)), columnWidth()),
                       QString("welcome ") + sample.name,
                       [files = &m_files, &sample] { files->openSample(sample.name); }));
        }
        auto* column = new QVBoxLayout;
        column->addLayout(grid);
        column->addStretch();
        QLabel* const note =
            remark(tr("Or just start: click in the editor, and this page closes. F1 opens the manual."));
        note->setWordWrap(false);
        column->addWidget(note, 0, Qt::AlignRight);
        return column;
    }

    MapFiles& m_files;
};

} // namespace

bool welcomesAtStart()
{
    return EditorSettings().value(atStartSetting, true).toBool();
}

void showWelcome(QWidget* window, MapFiles& files)
{
    (new Welcome(window, files))->show();
}

} // namespace brushwalk
