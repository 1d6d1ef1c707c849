#include "editor/formats/genesis/GenesisSyntax.h"

#include "editor/formats/genesis/GenesisLexer.h"
#include "editor/formats/quake/QuakeLexer.h"
#include "runtime/base/Limits.h"
#include "runtime/map/Text.h"

#include <algorithm>

namespace brushwalk::genesis {
namespace {

constexpr int oldestVersion = 27;
constexpr int firstWithSheets = 29;
constexpr int firstWithTransparency = 30;
constexpr int deepestNesting = 64;

struct Transform {
    glm::dmat3 turn{1};
    Vec3 offset{0};
};

Transform readTransform(Lexer& lexer)
{
    const std::array rows{lexer.vector(), lexer.vector(), lexer.vector()};
    return {glm::transpose(glm::dmat3(rows[0], rows[1], rows[2])), lexer.vector()};
}

/// `readValue` is given the axis, where the keys are angles about one.
template <typename Value, typename Read>
Channel<Value> readChannel(Lexer& lexer, std::string_view label, const Read& readValue)
{
    constexpr std::uint32_t aboutOneAxis = 0x1;
    constexpr std::uint32_t evenlyTimed = 0x2;
    const bool hasKeys = lexer.integer(label) != 0;
    lexer.integer();
    if (!hasKeys) {
        return {};
    }
    const int count = lexer.count("Keys");
    lexer.integer();
    const std::uint32_t compression = lexer.bits({});
    lexer.skipRestOfLine();
    std::optional<Vec2> startAndStep;
    if ((compression & evenlyTimed) != 0) {
        startAndStep = Vec2{lexer.number(), lexer.number()};
        lexer.skipRestOfLine();
    }
    std::optional<Vec3> axis;
    if ((compression & aboutOneAxis) != 0 && std::same_as<Value, Quaternion>) {
        axis = lexer.vector();
        lexer.skipRestOfLine();
    }
    Channel<Value> keys;
    for (int index = 0; index < count; ++index) {
        const int line = lexer.line();
        const double time = startAndStep ? startAndStep->x + startAndStep->y * index : lexer.number();
        if (!keys.empty() && time < keys.back().first) {
            throw ReadFailure(line, "this key of a motion is earlier than the one before it");
        }
        keys.emplace_back(time, readValue(axis));
    }
    return keys;
}

Quaternion readTurn(Lexer& lexer, const std::optional<Vec3>& axis)
{
    if (axis) {
        const double degrees = lexer.number() * degreesPerRadian;
        return glm::length(*axis) > 0 ? turnAbout(glm::normalize(*axis), degrees) : noTurn;
    }
    const double real = lexer.number();
    return glm::normalize(Quaternion(real, lexer.vector()));
}

/// A motion's names and events are skipped, and a model has only one path.
void readMotion(Lexer& lexer, StoredModel& model)
{
    lexer.expect("MOTN");
    while (!lexer.accept("PathCount")) {
        lexer.word();
        lexer.skipRestOfLine();
    }
    const int paths = lexer.count({});
    while (!lexer.accept("PathArray")) {
        lexer.word();
        lexer.skipRestOfLine();
    }
    lexer.integer();
    for (int path = 0; path < paths; ++path) {
        lexer.expect("PATH");
        lexer.word();
        model.turns = readChannel<Quaternion>(lexer, "Rotation",
                                              [&](const std::optional<Vec3>& axis) { return readTurn(lexer, axis); });
        model.offsets =
            readChannel<Vec3>(lexer, "Translation", [&](const std::optional<Vec3>&) { return lexer.vector(); });
    }
    if (lexer.accept("TKEV")) {
        lexer.word();
        lexer.integer("DataSize");
        for (int event = lexer.count("TimeKeys"); event > 0; --event) {
            lexer.number();
            lexer.skipRestOfLine();
            lexer.word();
            lexer.skipRestOfLine();
        }
    }
}

class GenesisParser {
public:
    GenesisParser(std::string_view text, const Progress& progress) : m_lexer(text), m_progress(progress) {}

    StoredLevel run()
    {
        readVersion();
        m_level.textureLibrary = m_lexer.quoted("TextureLib");
        for (const std::string_view label : {"HeadersDir", "ActorsDir", "PawnIni"}) {
            if (m_lexer.accept(label)) {
                m_lexer.quoted();
            }
        }
        m_lexer.count("NumEntities");
        const int models = m_lexer.count("NumModels");
        const int groups = m_lexer.count("NumGroups");
        m_level.brushes = readBrushes(0);
        m_lexer.expect("Class");
        m_lexer.expect("CEntList");
        const int entities = m_lexer.count("EntCount");
        m_lexer.integer("CurEnt");
        for (int index = 0; index < entities; ++index) {
            readEntity();
        }
        for (int index = 0; index < models; ++index) {
            readModel();
        }
        for (int index = 0; index < groups; ++index) {
            readGroup();
        }
        readSky();
        readSettings();
        return std::move(m_level);
    }

private:
    void readVersion()
    {
        const int line = m_lexer.line();
        if (!m_lexer.accept("3dtVersion")) {
            throw ReadFailure(line, R"(is not a Genesis3D level: it does not start with "3dtVersion")");
        }
        const std::string_view version = m_lexer.word();
        const double minor = version.starts_with("1.") ? parseNumber(version.substr(2)).value_or(0) : 0;
        if (minor < oldestVersion || minor > 99) {
            throw ReadFailure(line, "version " + inQuotes(version) +
                                        " cannot be read; save the level in an editor that writes 1.27 to 1.35");
        }
        m_version = static_cast<int>(minor);
    }

    StoredFace readFace()
    {
        StoredFace face;
        const int points = m_lexer.count("NumPoints");
        face.flags = m_lexer.bits("Flags") & (m_version < firstWithTransparency ? ~faceFlag::transparent : ~0U);
        for (const std::string_view label : {"Light", "MipMapBias", "Translucency", "Reflectivity"}) {
            m_lexer.number(label);
        }
        for (int index = 0; index < points; ++index) {
            face.points.push_back(m_lexer.vector("Vec3d"));
        }
        m_lexer.expect("TexInfo");
        face.rotation = m_lexer.number("Rotate");
        face.shift = Vec2{m_lexer.number("Shift"), m_lexer.number()};
        face.scale = Vec2{m_lexer.number("Scale"), m_lexer.number()};
        face.texture = m_lexer.quoted("Name");
        m_lexer.number("LightScale");
        m_lexer.number();
        if (m_lexer.accept("Transform")) {
            face.textureTurn = readTransform(m_lexer).turn;
        }
        if (m_lexer.accept("Pos")) {
            face.textureOrigin = m_lexer.vector();
        }
        return face;
    }

    StoredBrush readBrush(int depth)
    {
        constexpr int container = 1;
        constexpr int leaf = 2;
        m_progress.pass(m_lexer.shareRead());
        checkObjectCount(++m_objectCount, m_lexer.line());
        StoredBrush brush{m_lexer.line(), m_lexer.quoted("Brush")};
        brush.flags = m_lexer.bits("Flags") & (m_version < firstWithSheets ? ~brushFlag::sheet : ~0U);
        brush.model = m_lexer.integer("ModelId");
        brush.group = m_lexer.integer("GroupId");
        brush.hullSize = std::max(m_lexer.number("HullSize"), 1.0);
        const int type = m_lexer.integer("Type");
        brush.isLeaf = type == leaf;
        if (type == container) {
            brush.children = readBrushes(depth + 1);
        } else if (type != leaf) {
            throw ReadFailure(brush.line, "the brush " + inQuotes(brush.name) + " has the type " +
                                              std::to_string(type) + ", which is neither 1 nor 2");
        }
        for (int faces = brush.isLeaf ? m_lexer.count("BrushFaces") : 0; faces > 0; --faces) {
            brush.faces.push_back(readFace());
            brush.faces.back().flags |= brush.has(brushFlag::translucent) ? faceFlag::transparent : 0;
        }
        return brush;
    }

    std::vector<StoredBrush> readBrushes(int depth)
    {
        if (depth > deepestNesting) {
            throw ReadFailure(m_lexer.line(), "brushes are nested more than " + readable(deepestNesting) + " deep");
        }
        std::vector<StoredBrush> brushes;
        for (int count = m_lexer.count("Brushlist"); count > 0; --count) {
            brushes.push_back(readBrush(depth));
        }
        return brushes;
    }

    void readEntity()
    {
        StoredEntity entity{m_lexer.line()};
        checkObjectCount(++m_objectCount, entity.line);
        m_lexer.expect("CEntity");
        m_lexer.integer("eStyle");
        entity.origin = m_lexer.vector("eOrigin");
        m_lexer.skipRestOfLine();
        m_lexer.bits("eFlags");
        entity.group = m_lexer.integer("eGroup");
        for (int pairs = m_lexer.count("ePairCount"); pairs > 0; --pairs) {
            m_lexer.expect("Key");
            const std::string_view key = m_lexer.word();
            entity.keys.emplace_back(key, m_lexer.quoted("Value"));
            checkKeyCount(entity.keys.size(), entity.line);
        }
        m_lexer.expect("End");
        m_lexer.expect("CEntity");
        m_level.entities.push_back(std::move(entity));
    }

    void readModel()
    {
        StoredModel model{m_lexer.line(), m_lexer.quoted("Model"), m_lexer.integer("ModelId"),
                          m_lexer.number("CurrentKeyTime")};
        m_lexer.expect("Transform");
        model.pivot = readTransform(m_lexer).offset;
        if (m_lexer.integer("Motion") != 0) {
            readMotion(m_lexer, model);
        }
        m_level.models.push_back(std::move(model));
    }

    void readGroup()
    {
        m_level.groups.push_back(
            {m_lexer.quoted("Group"), m_lexer.integer("GroupId"), m_lexer.integer("Visible") != 0});
        m_lexer.integer("Locked");
        m_lexer.vector("Color");
    }

    void readSky()
    {
        m_lexer.expect("Sky");
        for (int side = 0; side < 6; ++side) {
            const bool isOn = m_lexer.integer() != 0;
            const std::string texture = m_lexer.quoted();
            m_level.sky.push_back(isOn ? texture : "");
        }
    }

    /// The editor's own settings differ with every version, and only these two bear on the level.
    void readSettings()
    {
        while (!m_lexer.atEnd()) {
            if (m_lexer.accept("SuppressHidden")) {
                m_level.suppressesHidden = m_lexer.accept("1");
            } else if (m_lexer.accept("ShowGroups")) {
                m_level.hidesGroups = !m_lexer.accept("0");
            } else {
                m_lexer.word();
            }
        }
    }

    Lexer m_lexer;
    const Progress& m_progress;
    int m_version = 0;
    std::size_t m_objectCount = 0;
    StoredLevel m_level;
};

} // namespace

std::string_view StoredEntity::value(std::string_view key) const
{
    const auto found = std::ranges::find_if(keys, [&](const auto& each) { return equalIgnoringCase(each.first, key); });
    return found == keys.end() ? std::string_view() : found->second;
}

StoredLevel parseLevel(std::string_view text, const Progress& progress)
{
    return GenesisParser(text, progress).run();
}

} // namespace brushwalk::genesis
