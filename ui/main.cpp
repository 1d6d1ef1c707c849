#include "editor/formats/Formats.h"
#include "editor/session/RecoveryOffer.h"
#include "runtime/base/Report.h"
#include "runtime/base/System.h"
#include "runtime/base/Text.h"
#include "runtime/render/Graphics.h"
#include "ui/app/MainWindow.h"
#include "ui/app/Windows.h"
#include "ui/help/Welcome.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QCommandLineParser>

#include <array>

using namespace brushwalk;

namespace {

constexpr const char* examples = "\nExamples:\n  brushwalk maps/gym.bwmap\n  brushwalk level.map\n";

/// Before the window system is opened, so that `--help` needs no display.
std::expected<QStringList, int> mapsNamedIn(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "The Brushwalk level editor. Without a MAP it opens the sample level and the welcome page.");
    const std::string mapHelp = "A project's folder, an exported folder, or a file: " + readableExtensions() +
                                ". Each opens in its own window.";
    parser.addPositionalArgument("MAP", QString::fromStdString(mapHelp), "[MAP...]");
    const QCommandLineOption help({"h", "help"}, "Show this help.");
    parser.addOption(help);
    const QCommandLineOption version = parser.addVersionOption();
    if (!parser.parse(QCoreApplication::arguments())) {
        const std::string unknown = "--" + parser.unknownOptionNames().value(0).toStdString();
        if (constexpr std::array<std::string_view, 2> options{"--help", "--version"};
            !nearestName(unknown, options).empty()) {
            return std::unexpected(reportFailure({.what = unknownNameMessage("option", unknown, options)}));
        }
        return std::unexpected(reportFailure({.what = parser.errorText().toStdString() + " See brushwalk --help."}));
    }
    if (parser.isSet(help) || parser.isSet(version)) {
        std::cout << (parser.isSet(help) ? parser.helpText().toStdString() + examples
                                         : "brushwalk " BRUSHWALK_VERSION "\n");
        return std::unexpected(exitFine);
    }
    return parser.positionalArguments();
}

void openFirstWindows(QStringList maps)
{
    MainWindow& first = openWindow();
    const bool recovered = offerRecovery(first.workspace().session) == RecoveryOutcome::Recovered;
    const bool showsSample = !recovered && maps.isEmpty();
    if (showsSample) {
        first.files().openSample();
    } else if (!recovered) {
        first.files().open(toPath(maps.takeFirst()));
    }
    first.perspectiveView().takeKeyboard();
    if (showsSample && welcomesAtStart()) {
        showWelcome(&first, first.files());
    }
    for (const QString& map : maps) {
        openInWindow(toPath(map));
    }
}

} // namespace

int main(int argc, char** argv)
{
    const std::expected<QStringList, int> maps = mapsNamedIn(argc, argv);
    if (!maps) {
        return maps.error();
    }
    if (const Result<void> display = prepareGraphics(); !display) {
        return reportFailure(display.error());
    }
    surviveFileSizeLimit();
    const QApplication application(argc, argv);
    applyTheme();
    openFirstWindows(*maps);
    const int code = QApplication::exec();
    // A window that ends takes its recovery journal along.
    qDeleteAll(editorWindows());
    return code;
}
