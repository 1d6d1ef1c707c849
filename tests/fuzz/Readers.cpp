#include "tests/fuzz/Readers.h"

#include "editor/analysis/Queries.h"
#include "editor/compile/CompilePlan.h"
#include "editor/compile/LeakFile.h"
#include "editor/formats/fgd/FgdSyntax.h"
#include "editor/formats/fgd/ModelExpression.h"
#include "editor/formats/merge/ConflictedFile.h"
#include "editor/formats/plans/PlanLevel.h"
#include "editor/session/JournalFormat.h"
#include "editor/survey/report/Baseline.h"
#include "runtime/assets/Mdl.h"
#include "runtime/assets/Model.h"
#include "runtime/assets/Shaders.h"
#include "runtime/assets/Sound.h"
#include "runtime/assets/TextureFile.h"
#include "runtime/assets/Wal.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/collision/CollisionWorld.h"
#include "runtime/lighting/LightBake.h"
#include "runtime/map/Instances.h"
#include "runtime/map/Project.h"
#include "runtime/parts/EntityGraph.h"
#include "runtime/play/BugReport.h"
#include "runtime/play/PlaySettings.h"
#include "runtime/shell/SavedGame.h"
#include "runtime/sim/Walk.h"
#include "tests/editor/formats/GenesisText.h"
#include "tests/editor/formats/QuakeSamples.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/runtime/assets/SampleMdl.h"
#include "tests/runtime/audio/SampleWav.h"
#include "tests/support/Programs.h"

#include <QTemporaryDir>

#include <array>
#include <initializer_list>
#include <stdexcept>
#include <variant>

namespace brushwalk::test {
namespace {

QByteArrayList projectFiles(std::initializer_list<const char*> paths)
{
    QByteArrayList files;
    for (const char* path : paths) {
        files.append(readFile(projectFile(path)));
    }
    return files;
}

/// Whatever opens must also be ready to play, and save as a file that opens again.
std::string savedMap(const Result<LoadedMap>& loaded)
{
    if (!loaded) {
        return {};
    }
    const CollisionWorld world(loaded->map);
    const EntityGraph entityGraph(loaded->map);
    std::string text = writeMap(loaded->map, {});
    const Result<LoadedMap> again = parseMap(text, "the saved map");
    if (!again) {
        throw std::logic_error(again.error().text());
    }
    if (writeMap(again->map) != text) {
        throw std::logic_error("loading and saving changed the saved map");
    }
    return text;
}

QByteArrayList conflictSeeds()
{
    const QByteArray door = R"({"id": 4, "class": "door", "name": "gate", "parent": 2, "properties": {"speed": 80}, )"
                            R"("brushes": [{"id": 5, "box": {"min": [0, 0, 0], "max": [8, 64, 64]}}]},)"
                            "\n";
    const auto map = [&](const QByteArray& base) {
        return R"({"format": "brushwalk-map", "version": 1, "brushes": [{"box": {"min": [-99, -8, -99], "max": [99, 0, 99]}}],)"
               "\n\"entities\": [\n<<<<<<< ours\n" +
               QByteArray(door).replace("80", "90") +
               R"({"id": 6, "class": "group", "parent": 2},)"
               "\n" +
               base + "=======\n" + QByteArray(door).replace("80", "70") +
               R"({"id": 6, "class": "light", "name": "lamp"},)" +
               "\n>>>>>>> theirs\n"
               R"({"id": 2, "class": "group"}], "routes": [{"name": "a", "inputs": []}]})";
    };
    return {map(""), map("||||||| base\n" + door)};
}

std::string savedWalk(std::string_view bytes)
{
    const Result<Walk> walk = parseWalk(decodeText(bytes), "a.walk");
    if (!walk) {
        return {};
    }
    std::string text = writeWalk(*walk);
    if (writeWalk(parseWalk(text, "the saved walk").value()) != text) {
        throw std::logic_error("loading and saving changed the saved walk");
    }
    return text;
}

std::string savedProject(std::string_view bytes)
{
    const Result<Project> project = parseProject(decodeText(bytes), "a.json", {});
    if (!project) {
        return {};
    }
    std::string text = writeProject(*project);
    if (writeProject(parseProject(text, "the saved project", {}).value()) != text) {
        throw std::logic_error("loading and saving changed the saved project");
    }
    return text;
}

/// For the readers that take a path.
std::filesystem::path inScratchFolder(std::string_view name, std::string_view bytes)
{
    static const QTemporaryDir folder;
    return writeFile(folder.filePath(QString::fromUtf8(name)), QByteArrayView(bytes).toByteArray()).toStdString();
}

std::string reportContents(std::string_view bytes)
{
    const Result<BugReport> report = loadReport(inScratchFolder("report.json", bytes).parent_path());
    return report ? report->note + report->why + toJson(report->tick) + toJson(report->position) : std::string();
}

std::string recoveredMap(std::string_view bytes)
{
    static const std::filesystem::path base = inScratchFolder(
        journalBaseName, readFile(projectFile("tests/samples/version1.recovery/base.bwmap")).toStdString());
    inScratchFolder(journalName, bytes);
    Result<Journal> journal = readJournal(base.parent_path());
    if (!journal) {
        return {};
    }
    journal->edits.applyTo(journal->base);
    const CollisionWorld world(journal->base);
    return savedMap(parseMap(writeMap(journal->base, {}), "the recovered map").value());
}

/// The bytes as the file of an instance.
std::string placedPrefab(std::string_view bytes)
{
    static const QTemporaryDir folder;
    static const QString nested = writeFile(
        folder.filePath("gate.bwmap"), readFile(projectFile("tests/samples/version2.instances/prefabs/gate.bwmap")));
    writeFile(folder.filePath("a.bwmap"), QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size())));
    Map level = parseMap(R"({"format": "brushwalk-map", "version": 2, "entities": [{"class": "instance", "yaw": 30,
        "position": [64, 0, 0], "properties": {"file": "a.bwmap", "wiring": {"key": "gem"}}}]})",
                         "level.bwmap", folder.path().toStdString())
                    .value()
                    .map;
    SourceCache sources(nullptr);
    expandAll(level, sources);
    const Result<Map> flat = flattened(level);
    return flat ? savedMap(LoadedMap{*flat}) : "";
}

QByteArrayList prefabSeeds()
{
    const QByteArray nesting = R"({"format": "brushwalk-map", "version": 2, "entities": [
        {"class": "instance", "name": "inner", "yaw": 90, "properties": {"file": "gate.bwmap", "wiring": {"key": "card"}}},
        {"class": "item", "name": "card", "position": [0, 9, 0], "properties": {"target": "inner/door"}},
        {"class": "prop", "position": [0, 0, 64], "properties": {"model": "a.obj", "collision": "none"}}]})";
    return projectFiles({"tests/samples/version2.instances/prefabs/gate.bwmap", "tests/samples/version1.groups.bwmap",
                         "tests/samples/version2.terrain.bwmap"})
           << nesting;
}

std::string queryAnswer(std::string_view bytes)
{
    static const QueryScene scene(loadMap(projectFile("maps/gym.bwmap").toStdString()).value().map);
    return scene.answer(decodeText(bytes), "queries.jsonl", 1).value_or("");
}

std::string baselineLosses(std::string_view bytes)
{
    static const Survey survey =
        surveyMap(loadMap(projectFile("tests/samples/version1.surveyed.bwmap").toStdString()).value().map, {.jobs = 1});
    const Result<Baseline> baseline = parseBaseline(decodeText(bytes), "survey.json");
    return baseline ? jsonArray(lostSince(*baseline, survey)) : std::string();
}

std::string savedSettings(std::string_view bytes)
{
    const std::filesystem::path file = inScratchFolder("play.json", bytes);
    const Result<PlaySettings> settings = loadSettings(file);
    if (!settings) {
        return {};
    }
    saveSettings(*settings, file).value();
    loadSettings(file).value();
    return readFile(QString::fromStdString(file)).toStdString();
}

std::string savedGame(std::string_view bytes)
{
    const Result<SavedGame> saved = parseSavedGame(decodeText(bytes), "a.json");
    return saved ? writeSavedGame(parseSavedGame(writeSavedGame(*saved), "a.json").value()) : "";
}

std::string soundLength(std::string_view bytes)
{
    Result<Sound> sound = decodeSound(bytes, "a");
    if (!sound) {
        return {};
    }
    sound->mixToMono();
    return toJson(sound->seconds());
}

template <typename Parse>
std::string savedPlan(const Parse& parse, std::string_view content)
{
    const Result<FloorPlan> plan = readingFile({}, [&] { return parse(content); });
    return plan ? savedMap(levelFromPlan(*plan, {}, "plan")) : std::string();
}

std::string fgdContents(std::string_view bytes)
{
    const auto describe = [](const FgdStatement& statement) {
        const auto* const stated = std::get_if<FgdClass>(&statement.content);
        return stated == nullptr
                   ? std::get<FgdInclude>(statement.content).file
                   : toJson(statement.line) + stated->own.name + stated->own.description + toJson(stated->own.box) +
                         toJson(stated->own.keys.size()) + chooseModel(stated->own, {}).value_or(ModelChoice()).path;
    };
    std::vector<Problem> skipped;
    return readingFile({}, [&] { return jsonArray(parseFgd(decodeText(bytes), skipped), describe); }).value_or("");
}

std::string leakCorners(std::string_view bytes)
{
    return readingFile({}, [&] { return jsonArray(parseLeakFile(decodeText(bytes))); }).value_or("");
}

std::string savedProfiles(std::string_view bytes)
{
    const Result<CompileSettings> settings = readingFile({}, [&] { return parseCompileSettings(decodeText(bytes)); });
    if (settings && !settings->profiles.empty()) {
        std::ignore = planCompile(*settings->currentProfile(), "/a.map");
    }
    return settings ? writeCompileSettings(*settings) : "";
}

template <typename Decode>
std::string imageSize(const Decode& decode)
{
    const Result<QImage> image = readingFile({}, decode);
    return image ? toJson(Vec2(image->width(), image->height())) : std::string();
}

template <typename Read>
std::string textureSizes(const Read& read)
{
    std::string sizes;
    for (const TextureFile::Texture& texture : readingFile({}, read).value_or(TextureFile()).textures) {
        sizes += imageSize(texture.decode);
    }
    return sizes;
}

std::string archiveContents(std::string_view name, std::string_view bytes)
{
    const Archive archive(inScratchFolder(name, bytes));
    std::string sizes;
    for (const auto& [lower, spelt] : archive.files()) {
        sizes.append(lower).append(toJson(archive.read(spelt).value_or("").size()));
    }
    return sizes;
}

std::string objContents(std::string_view bytes)
{
    const Result<Model> model = loadModel(inScratchFolder("a.obj", bytes));
    return model ? jsonArray(model->parts, [](const Model::Part& part) { return toJson(part.indices.size()); }) : "";
}

QByteArrayList objSeeds()
{
    return {sampleObj(), "  v .5 0 0\r\n\tv 1 .25 \\\r\n 0\r\nv 0 1 -.5\r\nvn 0 0 1\r\nf -3//1 -2//1 -1//1\r\n"};
}

Members archiveSeed()
{
    return {{"textures/base/Rock.wal", sampleWal()}, {"scripts/shaderlist.txt", "base"}};
}

std::string shaderContents(std::string_view bytes)
{
    std::vector<Shader> shaders;
    const auto describe = [](const Shader& shader) {
        return shader.name + shader.editorImage + shader.stageImage + jsonArray(shader.surfaceParms);
    };
    return readingFile({}, [&] { parseShaderScript(decodeText(bytes), shaders); }) ? jsonArray(shaders, describe) : "";
}

QByteArrayList shaderSeeds()
{
    return {"// Pools.\ntextures/base/pool\n{\n\tqer_editorimage \"textures/base/été.tga\"\n\tsurfaceparm water\n"
            "\t/* Two frames. */\n\t{\n\t\tanimMap 2 a.tga b.tga\n\t}\n}\n"};
}

QByteArrayList quakeSeeds()
{
    const QString patch = "{\npatchDef2\n{\narch\n( 3 3 0 0 0 )\n(\n( ( 0 0 0 0 0 ) ( 0 8 0 0 0.5 ) ( 0 16 0 0 1 ) )\n"
                          "( ( 8 0 8 0.5 0 ) ( 8 8 8 0.5 0.5 ) ( 8 16 8 0.5 1 ) )\n"
                          "( ( 16 0 0 1 0 ) ( 16 8 0 1 0.5 ) ( 16 16 0 1 1 ) )\n)\n}\n}\n";
    const QString entities =
        entity("info_player_start", R"("origin" "8 8.5 90" "angle" "45")") +
        entity("light", R"("origin" "0 0 99" "light" "200" "_color" "1 0.5 0")") +
        entity("func_door", R"("angle" "-1" "speed" "80.5" "targetname" "a" "spawnflags" "1")" + box()) +
        entity("func_train", R"("target" "p")" + box()) +
        entity("path_corner", R"("targetname" "p" "target" "p" "origin" "0 0 8")") +
        entity("trigger_once", R"("target" "a")" + box()) + trenchBroom("group", 1, box());
    return {(entity("worldspawn", box("stone 0.5 0 15 1.5 1")) + entities).toUtf8(),
            ("// Game: Quake 3\n" + entity("worldspawn", box("*water [ 1 0 0 0.5 ] [ 0 -1 0 0 ] 0 1 1 32 0 0") + patch))
                .toUtf8(),
            ("Version 2\n" + entity("worldspawn", boxOfEquations())).toUtf8()};
}

QByteArrayList genesisSeeds()
{
    constexpr std::uint32_t cut = 0x80;
    GenesisText level{
        {GenesisText::box({{-256, -16.5, -256}, {256, 0, 256}}, {}),
         GenesisText::box(Bounds::around(Vec3{0}, 8), {.flags = cut}),
         GenesisText::container({GenesisText::box({{32, 0, 0}, {64, 64, 8}}, {.model = 1})}, {.model = 1})}};
    level.addEntity({0, 32, 100}, {{"classname", "PlayerStart"}});
    level.addEntity({0, 99, 0}, {{"classname", "light"}, {"light", "150"}, {"color", "255 128 0"}});
    level.addModel("Door", {32, 0, 0}, {{}, {1.5, {0, 64, 0}}});
    return {QByteArray::fromStdString(level.text())};
}

QByteArrayList fgdSeeds()
{
    return {R"(// Our beasts.
@include "more.fgd"
@BaseClass color(0 0.5 1) size(-8.5 -16 0, 8 32 64) = Beast [
    health(integer) : "Health" : 100 : "How much it " + "takes."
    spawnflags(Flags) = [ 1 : "Asleep" : 0  4 : "Deaf" : 1 ]
]
@PointClass base(Beast) model({ "path": "a.mdl" }) = beast : "Bête" [
    mood(choices) : "Mood" : 0 = [ 0 : "Calm" "hot" : "Angry" ]
]
)"};
}

QByteArrayList querySeeds()
{
    return {R"({"from": [0, 99.5, 0], "to": [300, -99, 40], "mins": [-16, 0, -16], "maxs": [16, 56, 16]})",
            R"({"from": [0, 99, 0], "to": [0, -99, 0], "radius": 8, "contents": ["solid", "water"], "userFlags": 1})",
            R"({"at": [0, -1, 0], "collide": ["models", "actors"]})"};
}

QByteArrayList planImageSeeds()
{
    QImage image = plainImage(Qt::white, {6, 6});
    image.setPixelColor(1, 1, Qt::black);
    return {encoded(image)};
}

using Bytes = std::string_view;

const auto table = std::to_array<Reader>({
    {"map", ".bwmap", true, [](Bytes bytes) { return savedMap(parseMap(decodeText(bytes), "a.bwmap")); },
     [] {
         return projectFiles({"tests/samples/version1.bwmap", "tests/samples/version1.groups.bwmap",
                              "tests/samples/version1.look.bwmap", "tests/samples/version1.routes.bwmap",
                              "tests/samples/version2.instances/level.bwmap", "tests/samples/version3.light/map.bwmap",
                              "maps/courtyard.bwmap"});
     }},
    {"terrain", ".terrain.bwmap", true, [](Bytes bytes) { return savedMap(parseMap(decodeText(bytes), "a.bwmap")); },
     [] { return projectFiles({"tests/samples/version2.terrain.bwmap"}); }},
    {"prefab", ".prefab.bwmap", true, placedPrefab, prefabSeeds},
    {"conflict", ".bwmap", true,
     [](Bytes bytes) { return savedMap(parseMapWithConflicts(decodeText(bytes), "a.bwmap", {})); }, conflictSeeds},
    {"walk", ".walk", true, savedWalk,
     [] { return projectFiles({"tests/samples/version1.walk", "tests/samples/version1.recorded.walk"}); }},
    {"project", ".json", true, savedProject,
     [] {
         return projectFiles(
             {"tests/samples/version1.project/brushwalk-project.json", "tests/samples/version1.game.json"});
     }},
    {"settings", ".json", true, savedSettings, [] { return projectFiles({"tests/samples/version1.settings.json"}); }},
    {"save", ".json", true, savedGame, [] { return projectFiles({"tests/samples/version1.save.json"}); }},
    {"bake", ".bwlight", false,
     [](Bytes bytes) {
         const Result<LightBake> bake = parseBake(bytes, "a.bwlight");
         return bake ? std::to_string(writeBake(*bake).size()) : "";
     },
     [] { return projectFiles({"tests/samples/version3.light/map.bwlight"}); }},
    {"wav", ".wav", false, soundLength, [] { return QByteArrayList{sampleWav(64), sampleWav(16, 2)}; }},
    {"ogg", ".ogg", false, soundLength, [] { return projectFiles({"tests/runtime/audio/tone.ogg"}); }},
    {"report", ".json", true, reportContents,
     [] { return projectFiles({"tests/samples/version1.report/report.json"}); }},
    // Only the editor writes a journal, so it comes in one encoding.
    {"journal", ".jsonl", false, recoveredMap,
     [] { return projectFiles({"tests/samples/version1.recovery/journal.jsonl"}); }},
    {"baseline", ".json", true, baselineLosses,
     [] { return projectFiles({"tests/samples/version1.survey.json", "tests/samples/version2.survey.json"}); }},
    {"query", ".jsonl", true, queryAnswer, querySeeds},
    {"quake", ".map", true, [](Bytes bytes) { return savedMap(importQuakeMap(bytes, "a.map")); }, quakeSeeds},
    {"genesis", ".3dt", true, [](Bytes bytes) { return savedMap(importGenesisLevel(decodeText(bytes), "a.3dt")); },
     genesisSeeds},
    {"fgd", ".fgd", true, fgdContents, fgdSeeds},
    {"leak", ".pts", true, leakCorners,
     [] { return QByteArrayList{"0 0 8.5\n64 0 8.5\n64 -32 8\n", "0 0 8 - 64 0 8\n64 0 8 - 64 32 8\n"}; }},
    {"compile", ".json", true, savedProfiles, [] { return projectFiles({"tests/samples/version1.compile.json"}); }},
    {"table", ".csv", true, [](Bytes bytes) { return savedPlan(parseHeightTable, decodeText(bytes)); },
     [] { return QByteArrayList{"200,200,200\n200,S,0\n64.5,0,G\n", "200;\"200\";200\n200;S;0\n64,5;0;G\n"}; }},
    {"maze", ".txt", true, [](Bytes bytes) { return savedPlan(parseTextMaze, decodeText(bytes)); },
     [] { return QByteArrayList{"██████\n#S. G#\n+----+\n"}; }},
    {"plan", ".png", false, [](Bytes bytes) { return savedPlan(decodePlanImage, bytes); }, planImageSeeds},
    {"wad", ".wad", false, [](Bytes bytes) { return textureSizes([&] { return readWad(std::string(bytes), {}); }); },
     [] { return QByteArrayList{sampleWad(2, {"stone", "{fence"}), sampleWad(3, {"sky1"})}; }},
    {"txl", ".txl", false, [](Bytes bytes) { return textureSizes([&] { return readTxl(std::string(bytes)); }); },
     [] { return QByteArrayList{sampleTxl(1, "abcd")}; }},
    {"tga", ".tga", false, [](Bytes bytes) { return imageSize([&] { return decodeImage(bytes, true); }); },
     [] { return QByteArrayList{sampleTga()}; }},
    {"wal", ".wal", false, [](Bytes bytes) { return imageSize([&] { return decodeWal(bytes, {}); }); },
     [] { return QByteArrayList{sampleWal(1, 2, 3)}; }},
    {"mdl", ".mdl", false,
     [](Bytes bytes) {
         return readingFile({}, [&] { return std::to_string(decodeMdl(bytes, {}).parts.front().indices.size()); })
             .value_or("");
     },
     [] { return QByteArrayList{sampleMdl(), sampleMdl(true)}; }},
    {"obj", ".obj", false, objContents, objSeeds},
    {"pcx", ".pcx", false,
     [](Bytes bytes) { return readingFile({}, [&] { return paletteOfPcx(bytes); }).value_or(""); },
     [] { return QByteArrayList{samplePcx()}; }},
    {"pak", ".pak", false, [](Bytes bytes) { return archiveContents("pak0.pak", bytes); },
     [] { return QByteArrayList{samplePak(archiveSeed())}; }},
    {"pk3", ".pk3", false, [](Bytes bytes) { return archiveContents("a.pk3", bytes); },
     [] { return QByteArrayList{samplePk3(archiveSeed()), samplePk3(archiveSeed(), false)}; }},
    {"shader", ".shader", true, shaderContents, shaderSeeds},
});

} // namespace

std::span<const Reader> readers()
{
    return table;
}

} // namespace brushwalk::test
