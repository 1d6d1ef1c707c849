#include "runtime/base/Report.h"
#include "runtime/base/Text.h"
#include "runtime/render/Graphics.h"
#include "ui/Dialogs.h"
#include "ui/MainWindow.h"
#include "ui/RecoveryOffer.h"
#include "ui/Theme.h"
#include "ui/help/Welcome.h"

#include <QApplication>
#include <QCommandLineParser>

#include <array>
#include <csignal>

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
    parser.addPositionalArgument(
        "MAP",
        "A .bwmap, a Quake-family .map, a Genesis3D .3dt, a floor plan (.csv, .txt, .png) or an exported folder.",
        "[MAP]");
    const QCommandLineOption help({"h", "help"}, "Show this help.");
    parser.addOption(help);
    const QCommandLineOption version = parser.addVersionOption();
    if (!parser.parse(QCoreApplication::arguments()) || parser.positionalArguments().size() > 1) {
        const std::string unknown = "--" + parser.unknownOptionNames().value(0).toStdString();
        if (constexpr std::array<std::string_view, 2> options{"--help", "--version"};
            !nearestName(unknown, options).empty()) {
            return std::unexpected(reportFailure({.what = unknownNameMessage("option", unknown, options)}));
        }
        const QString error = parser.errorText().isEmpty() ? "Name one map at most." : parser.errorText();
        return std::unexpected(reportFailure({.what = error.toStdString() + " See brushwalk --help."}));
    }
    if (parser.isSet(help) || parser.isSet(version)) {
        std::cout << (parser.isSet(help) ? parser.helpText().toStdString() + examples
                                         : "brushwalk " BRUSHWALK_VERSION "\n");
        return std::unexpected(exitFine);
    }
    return parser.positionalArguments();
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
    // Past a limit on file size, a write is to fail with a message and not to end the editor.
    std::signal(SIGXFSZ, SIG_IGN);
    const QApplication application(argc, argv);
    applyTheme();
    MainWindow window;
    window.show();
    const bool recovered = offerRecovery(&window, window.files()) == RecoveryOutcome::Recovered;
    if (!recovered && maps->isEmpty()) {
        window.files().openSample();
    } else if (!recovered) {
        window.files().open(toPath(maps->first()));
    }
    window.perspectiveView().takeKeyboard();
    if (!recovered && maps->isEmpty() && welcomesAtStart()) {
        showWelcome(&window, window.files());
    }
    return QApplication::exec();
}
