#include "runtime/map/PropertyKey.h"

#include "runtime/base/JsonReader.h"
#include "runtime/map/Flags.h"
#include "runtime/map/KeyTable.h"
#include "runtime/map/Logic.h"
#include "runtime/map/Look.h"

namespace brushwalk {
namespace {

using namespace std::string_view_literals;
using namespace keyTable;

constexpr double fastestPart = 100000;
constexpr double slowest = 0.01;
constexpr double longestOffset = 2 * worldLimit;

PropertyKey fittedOffset(std::string_view name, std::string_view label, Vec3 (*fallback)(const Vec3&),
                         std::string_view help)
{
    return {.name = name, .label = label, .type = Type::Offset, .help = help, .fallbackFor = fallback};
}

PropertyKey speed(std::string_view fallback)
{
    return number("speed", "Speed", fallback, "units/s", slowest, fastestPart, "How fast it travels.");
}

PropertyKey axis()
{
    return choice("axis", "Axis", {"y", "x", "z"}, "The axis that it turns about.");
}

PropertyKey path(std::string_view help)
{
    return {"path", "Path", Type::Path, "[]", help};
}

PropertyKey loop()
{
    return {"loop", "Loop", Type::Switch, "true",
            "After the path's last point it goes straight to the start, instead of back the way it came."};
}

PropertyKey blocked(std::vector<std::string_view> choices)
{
    return choice("blocked", "When blocked", std::move(choices),
                  "What it does when it cannot push the player aside. Crushing kills the player.");
}

Vec3 ownHeight(const Vec3& size)
{
    return worldUp * size.y;
}

Vec3 endOfLongSide(const Vec3& size)
{
    return size.x >= size.z ? Vec3{(size.z - size.x) / 2, 0, 0} : Vec3{0, 0, (size.x - size.z) / 2};
}

Vec3 halfOfThickness(const Vec3& size)
{
    const int thinnest = dominantAxis(1.0 / (size + tolerance::weld));
    return axisVector(thinnest) * (-size[thinnest] / 2) + 0.0;
}

} // namespace

void PropertyKey::check(const JsonValue& value) const
{
    switch (type) {
    case Type::Number:
        value.number(lowest, highest);
        break;
    case Type::Count:
        value.integer(static_cast<std::int64_t>(lowest), static_cast<std::int64_t>(highest));
        break;
    case Type::Needs:
        readNeeds(value);
        break;
    case Type::Connections:
        readConnections(value);
        break;
    case Type::Wiring:
        readWiring(value);
        break;
    case Type::Offset:
    case Type::Local:
        value.point(longestOffset);
        break;
    case Type::Switch:
        value.boolean();
        break;
    case Type::Choice:
        value.choice(name, choices);
        break;
    case Type::Text:
    case Type::Target:
    case Type::File:
        value.string();
        break;
    case Type::Color:
        readColor(value);
        break;
    case Type::Mask:
        readUserFlags(value);
        break;
    case Type::Path:
        for (const JsonValue& point : value.elements()) {
            point.point(longestOffset);
        }
        break;
    case Type::Spheres:
        for (const JsonValue& sphere : value.elements()) {
            sphere.allowOnlyOrNotes(std::array{"center"sv, "radius"sv});
            sphere.require("center").point();
            sphere.require("radius").number(0.01, worldLimit);
        }
        break;
    }
}

std::span<const PropertyKey> acceptedKeys()
{
    static const std::vector<PropertyKey> keys{
        choice("kind", "Kind",
               {"hole", "trap", "stuck", "snag", "forbidden", "unreachable", "badSpawn", "softlock", "skip"},
               "The kind of finding that is intended here."),
        number("radius", "Radius", "64", "units", 1, worldLimit,
               "A finding is accepted when all of it lies this near to the entity, or to one of its further points."),
        {"points", "Further points", Type::Path, "[]", "For a long finding, such as a rim: offsets from the entity."},
        {"note", "Note", Type::Text, R"("")", "Why it is intended."},
    };
    return keys;
}

std::span<const PropertyKey> actorKeys()
{
    static const std::vector<PropertyKey> keys{
        lookOnly({"model", "Model", Type::File, R"("")", "The glTF, GLB or OBJ model that is rendered for it."}),
        lookOnly(
            choice("fit", "Fit", {"box", "spheres"},
                   "The collision shape that choosing a model gives it: the model's box, or a sphere for each mesh.")),
        {"mins", "Box minimum", Type::Local, "[-20, 0, -20]", "The low corner of its box, before it is turned."},
        {"maxs", "Box maximum", Type::Local, "[20, 175, 20]", "The high corner of its box, before it is turned."},
        {"spheres", "Spheres", Type::Spheres, "[]",
         "Collision spheres, as centres and radii. If there are any, they replace the box."},
        number("scale", "Scale", "1", "×", 0.001, 1000, "Multiplies its box or its spheres, and its model."),
        {"userFlags", "User flags", Type::Mask, "4294967295", "It is hit by a query that shares a bit with these."},
        path("The points that it patrols, as offsets from its position. With none it stands still."),
        loop(),
        speed("100"),
        number("wait", "Wait", "0", "s", 0, anHour, "How long it stands at each point."),
        number("turnSpeed", "Turn speed", "180", "°/s", 0, fastestPart,
               "How fast it turns to face the next point. With 0 it keeps its yaw."),
    };
    return keys;
}

std::span<const PropertyKey> buttonKeys()
{
    static const std::vector<PropertyKey> keys = lockable({
        target("What it fires once it is pressed in."),
        choice("pressedBy", "Pressed by", {"touch", "use"},
               "The use key always presses it; touch means that walking into it does too."),
        fittedOffset("move", "Move", halfOfThickness, "The offset from where it is placed to its pressed position."),
        speed("40"),
        number("wait", "Wait", "1", "s", -1, anHour, "How long it stays pressed. With -1 it never comes back out."),
        delay(),
        message("Shown to the player when it fires."),
    });
    return keys;
}

std::span<const PropertyKey> doorKeys()
{
    static const PropertyKey::Condition slides{"motion", {"slide"}};
    static const PropertyKey::Condition swings{"motion", {"swing"}};
    static const std::vector<PropertyKey> keys = lockable({
        choice("motion", "Motion", {"slide", "swing"}, "A sliding door or a hinged one."),
        onlyFor(slides,
                fittedOffset("move", "Move", ownHeight, "The offset from closed, where it is placed, to open.")),
        onlyFor(slides, speed("400")),
        onlyFor(swings, fittedOffset("hinge", "Hinge", endOfLongSide, "A point of the hinge, from the door's centre.")),
        onlyFor(swings, axis()),
        onlyFor(swings, number("angle", "Angle", "90", "°", -360, 360, "How far it swings. Positive is to the left.")),
        onlyFor(swings, number("turnSpeed", "Turn speed", "180", "°/s", slowest, fastestPart, "How fast it swings.")),
        onlyFor(swings, {"bothWays", "Both ways", Type::Switch, "true", "It swings away from the player."}),
        choice("opens", "Opens", {"auto", "near", "use", "fired"},
               "Being fired always opens it. auto means near, unless something fires or opens this door and it needs "
               "nothing."),
        onlyFor({"opens", {"auto", "near"}},
                number("range", "Range", "128", "units", 0, worldLimit, "How near the player must come.")),
        number("wait", "Wait", "2", "s", -1, anHour, "How long it waits before closing. With -1 it stays open."),
        {"toggle", "Toggle", Type::Switch, "false", "It stays open until it is fired or used again."},
        blocked({"reverse", "wait", "crush"}),
        target("What it fires as it starts to open."),
        delay(),
    });
    return keys;
}

std::span<const PropertyKey> goalKeys()
{
    static const std::vector<PropertyKey> keys = lockable({
        target("What it fires when it is reached."),
        message("Shown to the player who reaches it."),
        logic(
            {"exit", "Exit", Type::Switch, "false", "Reaching it finishes the level, whatever other goals there are."}),
        logic({"next", "Next map", Type::Text, R"("")",
               "The map that it leads to, as a path from this map's folder. It makes the goal an exit."}),
    });
    return keys;
}

std::span<const PropertyKey> instanceKeys()
{
    static const std::vector<PropertyKey> keys{
        // One that cannot be read is a fault of the instance, which says more than one of the value.
        lookOnly({"file", "File", Type::File, R"("")", "The .bwmap whose objects stand here."}),
        {"wiring", "Wiring", Type::Wiring, "{}",
         "For each name in the file, the level's name that stands for it in this copy."},
    };
    return keys;
}

std::span<const PropertyKey> lightKeys()
{
    static const std::vector<PropertyKey> keys{
        lookOnly({"color", "Colour", Type::Color, "[255, 244, 224]", "The colour of its light."}),
        lookOnly(number("brightness", "Brightness", "1.5", "×", 0, 100,
                        "At 1, a material right beside it is as bright as its texture.")),
        lookOnly(number("range", "Range", "400", "units", 1, 16384, "The distance at which it has faded to nothing.")),
        lookOnly(number("size", "Size", "0", "units", 0, 512, "The lamp's width. A wider one casts softer shadows.")),
        lookOnly(number("cone", "Cone", "0", "°", 0, 360, "The full angle of a spot light. At 0 it shines all round.")),
        onlyFor({"cone"}, lookOnly(number("pitch", "Pitch", "0", "°", -90, 90,
                                          "How far a spot light points up. -90 is straight down."))),
        lookOnly({"enabled", "Enabled", Type::Switch, "true",
                  "Whether it is on at the start. Connections enable and disable it, and firing toggles it."}),
    };
    return keys;
}

std::span<const PropertyKey> platformKeys()
{
    static const std::vector<PropertyKey> keys = lockable({
        {"move", "Move", Type::Offset, "[0, 0, 0]",
         "The offset from where it is placed to its other end. A path overrides it."},
        path("The points that it visits, as offsets from where it is placed."),
        loop(),
        speed("100"),
        number("wait", "Wait", "1", "s", 0, anHour, "How long it stands at each end or point."),
        number("spin", "Spin", "0", "°/s", -3600, 3600, "How fast it turns about its centre. Positive is to the left."),
        axis(),
        choice("runs", "Runs", {"always", "fired", "ridden"},
               "fired: each firing starts or stops it. ridden: it goes to its end when stood on or fired, and comes "
               "back once the player has left."),
        blocked({"wait", "reverse", "crush"}),
    });
    return keys;
}

std::span<const PropertyKey> propKeys()
{
    static const std::vector<PropertyKey> keys{
        lookOnly({"model", "Model", Type::File, R"("")", "The glTF, GLB or OBJ model that is rendered for it."}),
        choice("collision", "Collision", {"none", "box", "hull"},
               "What blocks the player: nothing, the model's box, which turns with it, or its convex hull."),
        number("scale", "Scale", "1", "×", 0.001, 1000, "Multiplies its model and its collision."),
    };
    return keys;
}

std::span<const PropertyKey> pushKeys()
{
    static const std::vector<PropertyKey> keys = switchable({
        {"velocity", "Velocity", Type::Offset, "[0, 600, 0]",
         "What the player's velocity becomes inside it, in units a second."},
        target("A destination above it, at which the throw peaks. It overrides the velocity."),
    });
    return keys;
}

std::span<const PropertyKey> signKeys()
{
    static const std::vector<PropertyKey> keys{
        {"text", "Text", Type::Text, R"("Sign")", "The sign's text. A | starts a new line."},
        number("size", "Size", "24", "units", 1, 4096, "The height of a line."),
    };
    return keys;
}

std::span<const PropertyKey> soundKeys()
{
    static const std::vector<PropertyKey> keys{
        lookOnly({"file", "File", Type::File, R"("")", "The WAV or Ogg file that it plays."}),
        lookOnly(choice("builtIn", "Built in", {"hum", "wind", "water", "fire", "chime"},
                        "What it plays when it has no file.")),
        lookOnly(
            number("range", "Range", "800", "units", 1, worldLimit, "The distance at which it has faded to nothing.")),
        lookOnly(number("volume", "Volume", "1", "×", 0, 1, "How loud it is from close by.")),
        lookOnly({"loop", "Loop", Type::Switch, "true",
                  "Without this it plays once, each time that the player comes within half its range."}),
    };
    return keys;
}

std::span<const PropertyKey> teleporterKeys()
{
    static const std::vector<PropertyKey> keys = lockable({
        target("The destination. The player arrives with its position and yaw."),
        number("exitSpeed", "Exit speed", "0", "units/s", 0, fastestPart, "The player's speed on arriving."),
    });
    return keys;
}

std::span<const PropertyKey> triggerKeys()
{
    static const std::vector<PropertyKey> keys = lockable({
        target("What it fires when the player enters it, or when it is fired itself."),
        delay(),
        {"once", "Once", Type::Switch, "false", "It fires only the first time."},
        number("wait", "Repeat", "0", "s", 0, anHour,
               "It fires again this often while the player stays inside. With 0 the player must leave first."),
        message("Shown to the player when it fires."),
    });
    return keys;
}

} // namespace brushwalk
