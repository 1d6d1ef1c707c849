#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QLabel>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

namespace brushwalk::test::contrastSuite {
namespace {

/// As WCAG 2 defines it, which asks for 4.5 of text and 3 of marks.
double contrastOf(const QColor& first, const QColor& second)
{
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF()) + 0.05;
    };
    return std::max(luminance(first) / luminance(second), luminance(second) / luminance(first));
}

/// The weakest of all that it has been shown.
struct Weakest {
    double contrast = 21;
    QString what;

    void note(double each, const QString& name)
    {
        if (each < contrast) {
            *this = {each, name};
        }
    }

    /// On whichever of the theme's backgrounds suits it least.
    void noteInk(const QColor& ink, const QString& name)
    {
        for (const QPalette::ColorRole role : {QPalette::Window, QPalette::Base, QPalette::AlternateBase}) {
            note(contrastOf(ink, QApplication::palette().color(role)), name + " in " + ink.name());
        }
    }

    /// An icon counts by its strongest pixel.
    void noteIcon(const QIcon& icon, const QString& name)
    {
        const QImage image = icon.pixmap(32).toImage();
        const QColor window = QApplication::palette().window().color();
        QColor strongest = window;
        for (int pixel = 0; pixel < image.width() * image.height(); ++pixel) {
            const QColor color = image.pixelColor(pixel % image.width(), pixel / image.width());
            if (color.alpha() == 255 && contrastOf(color, window) > contrastOf(strongest, window)) {
                strongest = color;
            }
        }
        noteInk(strongest, name);
    }
};

void noteRows(const QAbstractItemModel& model, const QModelIndex& parent, Weakest& text, Weakest& marks)
{
    for (int row = 0; row < model.rowCount(parent); ++row) {
        for (QModelIndex index = model.index(row, 0, parent); index.isValid();
             index = index.siblingAtColumn(index.column() + 1)) {
            if (const auto ink = index.data(Qt::ForegroundRole).value<QBrush>(); ink.style() != Qt::NoBrush) {
                text.noteInk(ink.color(), index.data().toString());
            }
            if (const auto icon = index.data(Qt::DecorationRole).value<QIcon>(); !icon.isNull()) {
                marks.noteIcon(icon, index.data().toString());
            }
        }
        if (const QModelIndex first = model.index(row, 0, parent); !first.flags().testFlag(Qt::ItemNeverHasChildren)) {
            noteRows(model, first, text, marks);
        }
    }
}

void noteRuns(const QTextDocument& document, Weakest& text)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& run : block.textFormats()) {
            if (run.format.hasProperty(QTextFormat::ForegroundBrush)) {
                text.noteInk(run.format.foreground().color(), block.text().mid(run.start, run.length));
            }
        }
    }
}

void checkWindow(const QWidget& window)
{
    Weakest text;
    Weakest marks;
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        text.noteInk(label->palette().color(QPalette::Active, label->foregroundRole()), label->text());
    }
    for (const QAbstractItemView* list : window.findChildren<QAbstractItemView*>()) {
        noteRows(*list->model(), {}, text, marks);
    }
    for (const QTextBrowser* page : window.findChildren<QTextBrowser*>()) {
        noteRuns(*page->document(), text);
    }
    for (const QAbstractButton* button : window.findChildren<QAbstractButton*>("problemTally")) {
        marks.noteIcon(button->icon(), button->objectName());
    }
    for (const QAction* action : window.findChildren<QAction*>()) {
        if (!action->icon().isNull() && !action->objectName().isEmpty() && !action->objectName().startsWith("_q_")) {
            marks.noteIcon(action->icon(), action->objectName());
        }
    }
    const QPalette palette = QApplication::palette();
    text.note(contrastOf(palette.highlightedText().color(), palette.highlight().color()), "a selected row");
    qInfo("%s theme: text %.2f (%s), marks %.2f (%s)", isThemeLight() ? "Light" : "Dark", text.contrast,
          qPrintable(text.what), marks.contrast, qPrintable(marks.what));
    QVERIFY(text.contrast >= 4.5);
    QVERIFY(marks.contrast >= 3);
}

} // namespace

class ContrastTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setThemeLight(false); }

    void everyPanelIsReadableRightAfterASwitch_data()
    {
        QTest::addColumn<bool>("startsLight");
        QTest::newRow("from dark") << false;
        QTest::newRow("from light") << true;
    }

    void everyPanelIsReadableRightAfterASwitch()
    {
        QFETCH(bool, startsLight);
        setThemeLight(startsLight);
        Designer designer;
        designer.window.files().openSample();
        VERIFY_OK(designer.window.playMode().open(loadWalk(projectFile("maps/courtyard.walk").toStdString()).value()));
        auto* const impacts = designer.find<QAbstractItemView>("impactList");
        designer.clickRow(impacts, impacts->model()->index(0, 0));
        VERIFY_CONTAINS(designer.find<QTextBrowser>("impactDetails")->toPlainText(), "Sweep 1");
        designer.find<QAction>("hide")->trigger();
        const auto* const routes = designer.find<QTreeWidget>("routeList");
        designer.waitUntil(
            [&] { return routes->topLevelItemCount() == 1 && routes->topLevelItem(0)->text(1) == "pass"; },
            "the route");
        for (const char* page : {"shortcutSheet", "tutorial", "manual"}) {
            designer.find<QAction>(page)->trigger();
        }
        checkWindow(designer.window);

        designer.find<QAction>("lightTheme")->trigger();
        QCoreApplication::processEvents();
        QCOMPARE(isThemeLight(), !startsLight);
        checkWindow(designer.window);
    }

    void anyColourMakesReadableTextAndAVisibleDot()
    {
        for (const bool light : {false, true}) {
            setThemeLight(light);
            Weakest text;
            Weakest marks;
            for (int index = 0; index < 64; ++index) {
                const auto part = [index](int shift) { return static_cast<std::uint8_t>((index >> shift & 3) * 85); };
                const Color color{part(0), part(2), part(4)};
                text.noteInk(readableInk(toQColor(color)), "text");
                marks.noteIcon(swatch(color), "dot");
            }
            QVERIFY2(text.contrast >= 4.5, qPrintable(text.what));
            QVERIFY2(marks.contrast >= 3, qPrintable(marks.what));
        }
    }
};

REGISTER_SUITE(ContrastTest);

} // namespace brushwalk::test::contrastSuite

#include "ContrastTest.moc"
