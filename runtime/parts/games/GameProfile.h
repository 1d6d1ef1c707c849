#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// What a game's class is, in terms that all of the games share.
enum class Stock : std::uint8_t {
    /// It stays where it is, and does nothing.
    Scenery,
    /// It does something in its game that Brushwalk does not simulate.
    Unsimulated,
    Door,
    RotatingDoor,
    SecretDoor,
    Button,
    /// A door that follows the wheels that target it.
    MomentaryDoor,
    /// A wheel that turns while the use key is held.
    MomentaryButton,
    Plat,
    /// A lift that a rider sends from either end to the other.
    Shuttle,
    /// A lift that goes between the floors that its keys give.
    Car,
    /// Rises for a time when it is fired.
    Riser,
    /// Goes to and fro, with a pause at each end.
    Piston,
    Train,
    /// A train that faces along its path.
    TrackTrain,
    PathCorner,
    /// Sends the train that it targets to the `pathtarget` of whatever fires it.
    Elevator,
    Pendulum,
    /// A solid that falls to the floor.
    Falling,
    Rotating,
    Bobbing,
    /// It can be removed, and may come and go when it is fired.
    Wall,
    Breakable,
    Conveyor,
    Trigger,
    Relay,
    Counter,
    /// Fires its target as play begins.
    Auto,
    /// Its keys name what it fires, and their values are delays.
    Sequence,
    /// Unlocks what names it as `master`, while each entity that targets it has fired it an odd number of times.
    Master,
    /// Sets a state that masters read.
    Global,
    Timer,
    /// When it is fired, it fires one target if the player is inside, and another if not.
    Zone,
    Gravity,
    Pickup,
    Key,
    Monster,
    Teleporter,
    Destination,
    Push,
    Hurt,
    Beam,
    /// When it is fired, it kills a player who is inside.
    KillBox,
    Exit,
};

/// What a class, one of its spawnflags or one of its switches says about an entity.
enum class Trait : std::uint8_t {
    // What its brushes are.
    Passable,
    /// Neither drawn nor hit.
    Void,
    Ladder,
    /// Its `skin` may name a liquid.
    Skinned,
    /// Where it has none, its `model` blocks in their place.
    SolidModel,

    // How the player activates it.
    /// From 60 units around.
    OpensNear,
    /// From 120 units along its thinnest axis.
    OpensInFront,
    OpensOnTouch,
    OpensOnUse,
    NoTouch,
    /// With a name, it waits to be fired.
    NamedWaits,
    Shootable,
    NeverShot,
    /// With an angle, only a player who looks that way counts.
    Faced,
    /// It acts on the player when it is fired, wherever the player is.
    ActsWhenFired,

    // Locks.
    GoldKey,
    SilverKey,
    Spends,
    /// It needs its items to be absent.
    Inverted,
    /// Once it has a lock, only a touch opens it, and it stays open.
    UnlocksOnTouch,
    /// The player holds one at most.
    Unique,

    // Movers.
    StartsOpen,
    /// With a name, a lift starts at the top.
    NamedStartsUp,
    Reversed,
    AboutX,
    AboutY,
    Toggles,
    LinksByTouch,
    Unlinked,
    /// It does not give way to the player.
    Crusher,
    SwingsAway,
    OneWay,
    /// A door fires its target on arriving at either end, and not on setting off.
    FiresAtEnds,
    StaysPut,
    FirstLeft,
    FirstDown,
    /// At this corner a train halts until it is fired.
    Halts,
    /// A train is put at this corner without travelling there.
    Warps,
    /// A train leaves this corner at the corner's `speed`.
    SetsSpeed,
    /// A train that arrives at this corner fires what its key `fires` names.
    FiresOnPass,
    /// With the corner's `delay` and `killtarget`, and not on warping there. A train that toggles always resumes here.
    UsesTargets,
    /// That key is its `target`, and a train fires it on starting there, too.
    FiresTarget,
    /// The player cannot drive this train, or any train that has passed this corner.
    NoControl,
    NoPitch,
    /// A lift turns by its `rotation` on its way up.
    Turns,
    /// It goes back to its start by itself.
    Returns,
    /// Once it has started, it goes to and fro for ever.
    Loops,
    /// A pendulum has a constant acceleration, and swings from its start through its `distance`.
    Accelerates,
    /// Its sine takes twice as long as its keys say, and goes as far as a speed that is kept up for that time would.
    ScalesWithPeriod,

    // Being on and off.
    StartsOn,
    StartsOff,
    /// It is off, and no firing changes that.
    Deactivated,
    /// Its `triggerstate` says whether it turns its targets on or off.
    HasState,
    /// It goes by that, where others only toggle.
    HeedsState,
    IgnoresFirings,
    /// Without a `delay`, it enables its targets that are disabled and disables the others, and fires none.
    TogglesTargets,
    /// Without a `delay`, it disables its targets, and fires none.
    DisablesTargets,
    /// A timer that starts on lets its `pausetime`, `delay` and `wait` pass first.
    WaitsFirst,
    /// It acts only while its `globalstate`, if it has one, is on.
    ReadsGlobals,
    /// The firing that switches it on also activates it.
    ActsOnWaking,
    Once,

    // Volumes.
    /// A push moves the player along while inside, and does not throw.
    Carries,
    /// A push throws the player at its target, or a destination is for that.
    Aimed,
    /// It hurts once a second.
    Slow,
    Deadly,
    /// Its `dmg` is for a second, and not for a hit.
    PerSecond,
    /// A beam ends at its target, and does not go on past it.
    EndsAtTarget,
    /// A belt takes its direction from its faces' contents.
    ByCurrents,
    /// A teleporter that is a point, with a small volume above it.
    Pad,
    /// A teleporter that is its own destination.
    LeadsToItself,
    /// A relay that needs what its key `item` names.
    NeedsItem,
    /// A relay's delay may be under the key `wait`.
    DelayIsWait,
    /// A counter does not announce itself.
    Silent,
    /// A monster's `target` is only its path.
    Patrols,
    /// It also does something that Brushwalk does not simulate.
    PartlySimulated,
    /// As that, but it is of no account unless the entity has a say in where the player gets.
    Approximate,
    /// All that it does to a way is to fire its targets, at times that Brushwalk cannot tell.
    FiresUnseen,
};

struct StockClass {
    /// A trailing `*` matches any ending.
    std::string_view name;
    Stock stock = Stock::Scenery;
    std::vector<Trait> always;
    /// By spawnflag. One flag may give several.
    std::vector<std::pair<int, Trait>> flags;
    /// For keys that are absent or 0. A teleporter also has `exitSpeed`, and `feet`: how far above its destination.
    std::vector<std::pair<std::string_view, double>> defaults;
    /// Seconds between two hits of `dmg`; 0 where only a hit that kills counts.
    double hurtEvery = 0;
    /// By a key that is not 0. The last three traits go by any text but zeros.
    std::vector<std::pair<std::string_view, Trait>> switches;
    /// The usual name of a key, and what this class calls it.
    std::vector<std::pair<std::string_view, std::string_view>> aliases;
    /// Without this key, its game removes it.
    std::string_view requiredKey;
    /// By a key that is given, and is 0.
    std::vector<std::pair<std::string_view, Trait>> offSwitches;

    std::string_view keyFor(std::string_view usual) const;
    bool isAlways(Trait trait) const { return std::ranges::count(always, trait) > 0; }
    /// The spawnflag that gives the trait; 0 for none.
    int flagFor(Trait trait) const;
    /// 0 for none.
    double defaultOf(std::string_view key) const;
};

/// What a tool texture makes of a face.
enum class ToolTexture : std::uint8_t { Nothing, Clip, Hint, AreaPortal, NoDraw, Hidden, Liquid, Fog, Sky };

/// Where a game's compiler looks to see what a brush is.
enum class ContentsIn : std::uint8_t { QuakeNames, Quake2Bits, Quake3Names, Doom3Names };

/// The rules of one game, as data. The values here are Quake's.
struct GameProfile {
    enum class Anchor : std::uint8_t { Minimum, Origin, Middle };

    /// As `--game` and a map's `game` have it.
    std::string_view name;
    /// As TrenchBroom writes it in a file's first line.
    std::string_view title;
    /// JSON, as in a map.
    std::string_view player;
    bool restartsOnDeath = true;
    bool readsGravity = false;
    /// The gravity of the levels that the game knows by name.
    std::vector<std::pair<std::string_view, double>> levelGravity;
    /// In a second, for each of the feet, the waist and the eyes that is in slime.
    double slimeDamage = 0;
    /// How far a spawn's `origin` is above the feet.
    double spawnHeight = 23;
    /// How far a spawn may be sunk into the floor.
    double spawnLift = 9;

    /// The spawnflags that take an entity out, on normal skill and in deathmatch.
    int notInSinglePlayer = 0;
    int notInDeathmatch = 0;
    /// The keys that take it out when they are not 0.
    std::vector<std::string_view> absentBy;
    /// An entity with a `gametype` is present only if that has this word.
    std::string_view gameType;

    std::string_view nameKey = "targetname";
    /// It also fires `target0`, `target1` and so on.
    bool hasNumberedTargets = false;
    bool killtargetSkipsTarget = false;
    bool hasDelays = true;
    std::string_view nextMapKey = "map";
    /// Each of these names an item that an entity needs.
    std::vector<std::string_view> lockKeys;
    bool hasMasters = false;
    /// It runs a script that lies beside the map, and that the map need not name.
    bool hasLevelScripts = false;
    bool ignoresCaseOfNames = false;
    /// On any mover, each of these values of a key asks for something that is not simulated.
    std::vector<std::pair<std::string_view, double>> unsimulatedValues;
    /// Where it is not empty, damage is named in `def_damage`, with this before its number.
    std::string_view damagePrefix;
    /// About a key's origin. It drops to the floor, and is gone if it is in a solid or falls further than `itemDrop`.
    std::optional<Bounds> itemBox;
    double itemDrop = 0;

    /// A diagonal door travels the sum of its sides' shares. Quake's lets them cancel.
    bool sumsSides = true;
    /// How much larger than it is drawn the game takes a mover to be.
    double sizeMargin = 0;
    /// A `lip` of 0 is 0, and not the default.
    bool takesZeroLip = false;
    Anchor trainAnchor = Anchor::Minimum;
    /// A firing starts a train again at a corner whose `wait` is -1.
    bool resumesTrains = false;
    /// A mover turns about a brush in the `origin` texture, and not about its `origin` key.
    bool hasOriginBrushes = false;
    /// Its brushes lie about their entity's `origin`, and are turned by its `rotation`.
    bool hasRotations = false;
    /// On each axis; 0 for none.
    double velocityCap = 0;

    ContentsIn contentsIn = ContentsIn::QuakeNames;
    /// The first match wins. A `%` matches anything, and a pattern without a `/` is for the name after the folders.
    std::vector<std::pair<std::string_view, ToolTexture>> tools;

    /// How the names of liquids with a current start, and its direction in our axes.
    std::vector<std::pair<std::string_view, Vec3>> currentNames;
    /// The speed of a current for a player who is in up to the feet, the waist and the eyes.
    std::array<double, 3> currentSpeeds{};
    /// A current and the player together are no faster than the player alone.
    bool capsCurrents = false;

    // What an export writes.
    std::string_view triggerTexture = "trigger";
    std::string_view originTexture = "origin";
    /// How far above a destination of ours the feet arrive, since the game takes a flush box to be inside the floor.
    double arrivalGap = 0;
    /// These three are for a game whose contents go by Quake's names.
    std::string_view skyTexture = "sky1";
    std::string_view hiddenTexture = "skip";
    char liquidMark = '*';

    /// The first match wins, and is the one that an export writes.
    std::vector<StockClass> classes;
    /// A class that takes itself out of the game; empty for a game that may have any class.
    std::string_view nullClass = "info_null";

    /// How far a mover is from one side to the other, as the game measures that.
    double extentAlong(const Bounds& drawn, const Vec3& direction) const;
    /// The point of a train that follows its path.
    Vec3 anchorOf(const Bounds& drawn, const Vec3& origin) const;

    /// Null for a class that the game does not have.
    const StockClass* find(std::string_view className) const;
    /// For an imported entity, by its binding or else its class. Null for one of ours, too.
    const StockClass* find(const Entity& entity) const;
    /// Null if the game has none. Given a trait, the class has that always.
    const StockClass* classFor(Stock stock, std::optional<Trait> trait = std::nullopt) const;
};

std::span<const GameProfile> gameProfiles();
/// By its name; null for none.
const GameProfile* gameNamed(std::string_view name);
/// The game that the map states. For one that states none, the game that it seems to be imported from, or `generic`.
const GameProfile& gameOf(const Map& map);
const GameProfile& genericGame();

} // namespace brushwalk
