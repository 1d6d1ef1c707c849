#include "tests/bench/PeerEditorBench.h"

#include "editor/formats/Conversion.h"
#include "runtime/base/Text.h"
#include "tests/bench/Desktop.h"
#include "tests/bench/Field.h"
#include "tests/bench/Timing.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

#include <iostream>
#include <sstream>

namespace brushwalk::test {
namespace {

struct Editor {
    QString program;
    QString map;
    // As xdotool names keys.
    QString selectAll;
    QString move;
};

struct Costs {
    std::array<double, roundCount> launch{};
    std::array<double, roundCount> bytes{};
    std::array<double, roundCount> move{};
    std::array<double, roundCount> undo{};
    std::array<double, roundCount> save{};
};

void write(const QString& path, std::string_view text)
{
    QDir().mkpath(QFileInfo(path).path());
    writeAtomically(path.toStdString(), std::string(text)).value();
}

/// The same boxes in DarkRadiant's own format, seen from the same spawn.
std::string doom3TextOf(const Map& map)
{
    std::ostringstream text;
    text << "Version 2\n{\n\"classname\" \"worldspawn\"\n";
    for (const auto& [id, brush] : map.brushes()) {
        text << "{\nbrushDef3\n{\n";
        for (const ConvexSolid::Side& side : brush->shape.solid()->sides()) {
            const Vec3& normal = side.plane.normal;
            text << "( " << normal.x << ' ' << -normal.z << ' ' << normal.y << ' ' << -side.plane.distance
                 << " ) ( ( 0.0078125 0 0 ) ( 0 0.0078125 0 ) ) \"textures/stone\" 0 0 0\n";
        }
        text << "}\n}\n";
    }
    const Vec3 spawn = map.spawns().at(0)->origin();
    text << "}\n{\n\"classname\" \"info_player_start\"\n\"name\" \"start\"\n\"angle\" \"90\"\n\"origin\" \"" << spawn.x
         << ' ' << -spawn.z << ' ' << spawn.y << "\"\n}\n";
    return text.str();
}

Editor ourEditor(const QString& home, const Map& field)
{
    const QString map = home + "/field.bwmap";
    saveMap(field, map.toStdString()).value();
    // Work that the last round's end left behind must not be offered for recovery.
    QDir(home + "/.local/share/brushwalk").removeRecursively();
    const QString folder = QFileInfo(QFile::symLinkTarget("/proc/self/exe")).path();
    return {folder + "/brushwalk", map, "ctrl+a", "Prior"};
}

Editor darkRadiant(const QString& home, const Map& field)
{
    const QString map = home + "/game/base/maps/field";
    write(map + ".map", doom3TextOf(field));
    // Without these two it stops to ask.
    write(map + ".darkradiant", "DarkRadiant Map Information File Version 2\n{\n}\n");
    write(home + "/.config/darkradiant/user.xml",
          R"(<user><game><type value="Doom 3"/></game><paths><enginePath value=")" + home.toStdString() +
              R"(/game/"/></paths></user>)");
    return {"darkradiant", map + ".map", "i", "alt+Up"};
}

void playRound(Desktop& desktop, const Editor& editor, Costs& costs, int round)
{
    const auto secondsOfKey = [&](const QString& key) {
        const double seconds = desktop.secondsUntilShown([&] { desktop.xdotool({"key", "--delay", "0", key}); });
        if (seconds == 0) {
            throw std::runtime_error(editor.program.toStdString() + " showed nothing for " + key.toStdString());
        }
        return seconds;
    };
    desktop.xdotool({"mousemove", "800", "300"});
    costs.launch.at(round) = desktop.secondsUntilShown([&] { desktop.start(editor.program, {editor.map}); });
    costs.bytes.at(round) = desktop.residentBytes();
    // The click gives a view the keyboard, and 5 sets the grid to 16 units in both.
    desktop.secondsUntilShown([&] { desktop.xdotool({"click", "1", "sleep", "0.3", "key", "5"}); });
    secondsOfKey(editor.selectAll);
    costs.move.at(round) = secondsOfKey(editor.move);
    costs.undo.at(round) = secondsOfKey("ctrl+z");
    secondsOfKey(editor.move);
    const QDateTime pressed = QDateTime::currentDateTime();
    desktop.xdotool({"key", "--delay", "0", "ctrl+s"});
    desktop.settle();
    costs.save.at(round) = static_cast<double>(pressed.msecsTo(QFileInfo(editor.map).metadataChangeTime())) / 1000;
    if (costs.save.at(round) <= 0) {
        throw std::runtime_error(editor.program.toStdString() + " did not save");
    }
    desktop.stop();
    desktop.settle();
}

} // namespace

std::vector<Row> peerEditorRows()
{
    const QString missing =
        QStandardPaths::findExecutable("darkradiant").isEmpty() ? "darkradiant" : Desktop::missingProgram();
    if (!missing.isEmpty()) {
        std::cerr << "The rows beside DarkRadiant are left out, since " << missing.toStdString() << " is missing.\n";
        return {};
    }
    const Map field = fieldOf(20'000);
    Desktop desktop;
    Costs ours;
    Costs peers;
    for (int round = 0; round < roundCount; ++round) {
        playRound(desktop, ourEditor(desktop.home(), field), ours, round);
        playRound(desktop, darkRadiant(desktop.home(), field), peers, round);
    }
    const auto row = [&](const std::string& work, std::array<double, roundCount> Costs::* cost,
                         std::string (*text)(double)) {
        const Race result{medianOf(ours.*cost), medianOf(peers.*cost)};
        return Row{work + ", 20,000 brushes", text(result.ours), "DarkRadiant: " + text(result.peer), result.ratio(),
                   "2"};
    };
    return {row("Launch until drawn", &Costs::launch, durationText), row("Resident memory", &Costs::bytes, memoryText),
            row("Move all", &Costs::move, durationText), row("Undo that", &Costs::undo, durationText),
            row("Save", &Costs::save, durationText)};
}

} // namespace brushwalk::test
