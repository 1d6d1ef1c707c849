#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Map.h"

// The entity classes of another game, as its FGD files describe them. They guide editing and do not affect play.

namespace brushwalk {

struct DefinedKey {
    enum class Type : std::uint8_t { Text, Integer, Real, Choices, Flags, Target };
    struct Option {
        /// For a flag, its bit as a number.
        std::string value;
        std::string label;
        std::string help;
        bool startsSet = false;

        /// 0 for a value that is no flag.
        std::uint32_t bit() const;
    };

    std::string name;
    Type type = Type::Text;
    std::string label;
    /// What the game takes when the key is absent.
    std::string fallback;
    std::string help;
    std::vector<Option> options;

    /// Whether its value is the name of other entities.
    bool namesTarget() const;
};

/// An entity class, with all that it inherits.
struct DefinedClass {
    enum class Kind : std::uint8_t { Base, Point, Brushes };

    std::string name;
    Kind kind = Kind::Point;
    std::string description;
    std::optional<Color> color;
    /// Around a point's position, in our axes.
    std::optional<Bounds> box;
    std::vector<DefinedKey> keys;
    /// The expression in its `model()`, for `chooseModel`. Empty for none.
    std::string model;

    /// In any letter case; null for none.
    const DefinedKey* key(std::string_view keyName) const;
    Color shownColor() const { return color.value_or(entityClassNamed(name).color); }
};

struct Definitions {
    /// By name in lower case, without the base classes. Of two with one name, the later file gives it.
    std::map<std::string, DefinedClass> classes;
    /// Files that could not be read, of which nothing is kept.
    std::vector<Problem> failures;
    /// Bases and included files that are missing.
    std::vector<Problem> warnings;
    /// Every file that was asked for, the included ones too.
    std::vector<std::filesystem::path> files;

    /// In any letter case; null for none.
    const DefinedClass* find(std::string_view name) const;
    /// Null for none, and for an entity of our own. Only its keys tell a game's `light` from ours.
    const DefinedClass* describing(const Entity& entity) const;
    /// Where its class's `size()` puts a point entity. Empty without one, and for a spawn, which has the player's box.
    std::optional<Bounds> boxOf(const Map& map, const Entity& entity) const;
    /// The classes that a designer can add: all but worldspawn and those named like a class of ours.
    std::vector<const DefinedClass*> offered() const;
};

Definitions readDefinitions(std::span<const std::filesystem::path> files);

/// The definitions that the map's look lists. They are cached until the list or one of the files changes.
std::shared_ptr<const Definitions> definitionsOf(const Map& map);

/// For an imported map: the file that TrenchBroom's `_tb_def` names or, failing that, those in the map's folder.
std::vector<std::filesystem::path> definitionFilesBeside(const Map& map);

/// Gives a new entity of a defined class the flags that start set. It also takes away its name, which in such a game
/// makes a door wait to be fired. Any other entity is left as it is.
void startAsDefined(const Map& map, Entity& entity);

} // namespace brushwalk
