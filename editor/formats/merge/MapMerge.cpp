#include "editor/formats/merge/MapMerge.h"

#include "editor/formats/merge/LinkedGroupMerge.h"
#include "editor/formats/merge/Matching.h"
#include "editor/formats/merge/NameMerge.h"
#include "editor/formats/merge/ValueMerge.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Limits.h"
#include "runtime/base/Text.h"
#include "runtime/map/DrawOrder.h"

#include <utility>

namespace brushwalk {
namespace {

using namespace merging;

constexpr std::string_view conflictsKey = "mergeConflicts";

std::string inWords(Clashes names)
{
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    std::ranges::transform(names, names.begin(), inQuotes);
    return joined(names, ", ");
}

/// Whether the side has changed the order of the objects that it shares with the base.
bool isReordered(const Side& side, const Side& base)
{
    const auto shared = [](const Side& one, const Side& other) {
        std::vector<Id> ids;
        std::ranges::copy_if(one.order, std::back_inserter(ids), [&](Id id) { return other.find(id) != nullptr; });
        return ids;
    };
    return shared(side, base) != shared(base, side);
}

std::optional<Bounds> boundsOf(const Object& object)
{
    const auto* const brush = std::get_if<Brush>(&object);
    return brush != nullptr && brush->shape.solid() != nullptr ? std::optional(brush->shape.solid()->bounds())
                                                               : std::nullopt;
}

/// A conflict is settled for a whole unit: an entity with its brushes, or a loose brush, a group or a layer by itself.
/// Half of our door and half of theirs would be a door that neither side made.
class Merger {
public:
    Merger(const Side& base, const Side& ours, const Side& theirs, FreshIds& ids, MergedMap& report)
        : m_base(base), m_ours(ours), m_theirs(theirs), m_ids(ids), m_report(report)
    {
    }

    Side run() &&
    {
        std::set<Id> ids(m_ours.order.begin(), m_ours.order.end());
        ids.insert(m_theirs.order.begin(), m_theirs.order.end());
        std::ranges::for_each(ids, [this](Id id) { mergeObject(id); });
        findRivalPieces();
        findMembersWithoutOwner();
        keepOurSideOfConflicts();
        restoreHolders();
        breakRings();
        putInOrder();
        mergeSettings();
        m_result.routes = mergeRoutes(m_base, m_ours, m_theirs, m_report);
        unlinkStaleCopies(m_base, m_ours, m_theirs, m_result, m_report);
        findBrokenReferences(m_ours, m_theirs, m_result, m_report);
        if (!m_report.conflicts.empty()) {
            addTheirSideOfConflicts();
        }
        return std::move(m_result);
    }

private:
    static Id unitOf(const Side& side, Id id)
    {
        const Object* const object = side.find(id);
        const Entity* const owner = object != nullptr ? side.entity(holderOf(*object)) : nullptr;
        return owner != nullptr && !owner->isContainer() ? owner->id : id;
    }

    void noteConflict(Id id, const std::string& sentence)
    {
        m_conflicted.insert({unitOf(m_ours, id), unitOf(m_theirs, id)});
        m_report.conflicts.push_back(sentence);
    }

    void mergeObject(Id id)
    {
        const Object* const base = m_base.find(id);
        const Object* const ours = m_ours.find(id);
        const Object* const theirs = m_theirs.find(id);
        if (ours == nullptr && theirs == nullptr) {
            return;
        }
        const Object& present = ours != nullptr ? *ours : *theirs;
        if (base == nullptr) {
            m_result.objects.emplace(id, present);
            if (ours != nullptr && theirs != nullptr && *ours != *theirs) {
                noteConflict(id, "each side has its own " + describe(present));
            }
        } else if (ours != nullptr && theirs != nullptr) {
            Clashes clashes;
            m_result.objects.emplace(id, mergeObjects(*base, *ours, *theirs, clashes));
            if (!clashes.empty()) {
                noteConflict(id, "both sides changed " + inWords(clashes) + " of " + describe(present));
            }
        } else if (present != *base) {
            noteConflict(id, ours != nullptr ? "we changed " + describe(present) + ", and they deleted it"
                                             : "they changed " + describe(present) + ", and we deleted it");
        }
    }

    /// The pieces of a cut brush are new objects, so a plain merge would fill one side's hole with the other's pieces,
    /// or lose the other's change to the whole brush.
    void findRivalPieces()
    {
        const auto addedBy = [&](const Side& side, const Side& other) {
            std::vector<std::pair<Id, Bounds>> added;
            for (const auto& [id, object] : side.objects) {
                if (m_base.find(id) == nullptr && other.find(id) == nullptr && boundsOf(object)) {
                    added.emplace_back(id, *boundsOf(object));
                }
            }
            return added;
        };
        const std::vector<std::pair<Id, Bounds>> ourNew = addedBy(m_ours, m_theirs);
        const std::vector<std::pair<Id, Bounds>> theirNew = addedBy(m_theirs, m_ours);
        for (const Id id : m_base.order) {
            const Object& object = *m_base.find(id);
            const std::optional<Bounds> whole = boundsOf(object);
            const auto isPiece = [&](const std::pair<Id, Bounds>& added) {
                return whole->grown(0.1).contains(added.second.min) && whole->grown(0.1).contains(added.second.max);
            };
            const Object* const ours = m_ours.find(id);
            const Object* const theirs = m_theirs.find(id);
            const auto isCut = [&](const Object* version, const std::vector<std::pair<Id, Bounds>>& added) {
                return whole && (version == nullptr || boundsOf(*version) != whole) &&
                       std::ranges::any_of(added, isPiece);
            };
            const bool weCut = isCut(ours, ourNew);
            const bool theyCut = isCut(theirs, theirNew);
            const auto isChanged = [&](const Object* version) { return version == nullptr || *version != object; };
            const bool differ = ours == nullptr || theirs == nullptr ? ours != theirs : *ours != *theirs;
            if (weCut && theyCut) {
                noteConflict(id, "both sides cut " + describe(object) + " into pieces");
            } else if ((weCut || theyCut) && differ && isChanged(ours) && isChanged(theirs)) {
                noteConflict(id, "one side cut " + describe(object) + " into pieces, and the other changed it");
            } else {
                continue;
            }
            for (const auto& added : theirNew) {
                if (theyCut && isPiece(added)) {
                    m_conflicted.insert(unitOf(m_theirs, added.first));
                }
            }
        }
    }

    void findMembersWithoutOwner()
    {
        for (const auto& [id, object] : m_result.objects) {
            const Id holder = holderOf(object);
            const Entity* const owner = m_base.entity(holder);
            if (owner != nullptr && !owner->isContainer() && m_result.find(holder) == nullptr &&
                !m_conflicted.contains(holder)) {
                noteConflict(holder, "one side added to " + describe(*owner) + ", and the other deleted it");
            }
        }
    }

    void keepOurSideOfConflicts()
    {
        const auto isConflicted = [&](const Side& side, Id id) {
            return side.find(id) != nullptr && m_conflicted.contains(unitOf(side, id));
        };
        std::erase_if(m_result.objects, [&](const auto& entry) { return isConflicted(m_theirs, entry.first); });
        for (const auto& [id, object] : m_ours.objects) {
            if (isConflicted(m_ours, id) || isConflicted(m_theirs, id)) {
                m_result.objects.insert_or_assign(id, object);
            }
        }
    }

    /// A group or a layer that one side deleted is restored if the other side put something into it.
    void restoreHolders()
    {
        std::vector<Id> wanted;
        wanted.reserve(m_result.objects.size());
        for (const auto& [id, object] : m_result.objects) {
            wanted.push_back(holderOf(object));
        }
        for (std::size_t next = 0; next < wanted.size(); ++next) {
            const Id id = wanted[next];
            const Entity* const holder = m_ours.entity(id) != nullptr ? m_ours.entity(id) : m_theirs.entity(id);
            if (holder != nullptr && m_result.objects.emplace(id, *holder).second) {
                m_report.notes.push_back(describe(*holder) + " is kept for what the other side put into it");
                wanted.push_back(holder->parent);
            }
        }
        // Only files that give one id to things of two kinds get here.
        for (auto& [id, object] : m_result.objects) {
            const Entity* const holder = m_result.entity(holderOf(object));
            if (holder == nullptr || (std::holds_alternative<Entity>(object) && !holder->isContainer())) {
                holderOf(object) = noId;
            }
        }
    }

    void breakRings()
    {
        for (auto& [id, object] : m_result.objects) {
            std::set<Id> seen;
            Id above = std::holds_alternative<Entity>(object) ? holderOf(object) : noId;
            while (above != noId && above != id && seen.insert(above).second) {
                above = holderOf(*m_result.find(above));
            }
            if (above == id) {
                holderOf(object) = noId;
                m_report.conflicts.push_back("the two sides nest " + describe(object) + " and its group in each other");
            }
        }
    }

    /// The order decides which spawn is the start. What only one side has goes before the object that follows it there.
    void putInOrder()
    {
        const bool followsTheirs = !isReordered(m_ours, m_base) && isReordered(m_theirs, m_base);
        const Side& leading = followsTheirs ? m_theirs : m_ours;
        const Side& other = followsTheirs ? m_ours : m_theirs;
        std::map<Id, std::vector<Id>> before;
        std::vector<Id> pending;
        for (const Id id : other.order) {
            if (leading.find(id) == nullptr) {
                pending.push_back(id);
            } else if (!pending.empty()) {
                before[id] = std::exchange(pending, {});
            }
        }
        for (const Id id : leading.order) {
            if (const auto found = before.find(id); found != before.end()) {
                m_result.order.insert(m_result.order.end(), found->second.begin(), found->second.end());
            }
            m_result.order.push_back(id);
        }
        m_result.order.insert(m_result.order.end(), pending.begin(), pending.end());
        std::erase_if(m_result.order, [&](Id id) { return m_result.find(id) == nullptr; });
    }

    void mergeSettings()
    {
        const auto merge = [&](KeyValues Side::* part, const std::string& name, auto& mergeParts) {
            Clashes clashes;
            m_result.*part = mergeParts(m_base.*part, m_ours.*part, m_theirs.*part, clashes);
            for (const std::string& key : clashes) {
                const std::string* const theirs = (m_theirs.*part).json(key);
                m_report.conflicts.push_back("both sides changed " + inQuotes(key) + " of " + name + "; theirs is " +
                                             (theirs != nullptr ? *theirs : "removed"));
            }
        };
        merge(&Side::player, "the player", mergeKeys);
        merge(&Side::look, "the look", mergeLooks);
        merge(&Side::unknownKeys, "the map", mergeKeys);

        const auto faultsOf = [](const KeyValues& player) {
            std::vector<Problem> faults;
            const auto read = [&] { PlayerSettings::read(JsonDocument(jsonOf(player)).root(), &faults); };
            return readingFile({}, read) ? faults.size() : std::numeric_limits<std::size_t>::max();
        };
        if (faultsOf(m_result.player) > faultsOf(m_ours.player) + faultsOf(m_theirs.player)) {
            m_result.player = m_ours.player;
            m_report.conflicts.push_back("the changes to the player do not fit together; theirs is " +
                                         jsonOf(m_theirs.player));
        }
    }

    void add(Object object)
    {
        const Id id = identityOf(object).id;
        m_result.order.push_back(id);
        m_result.objects.emplace(id, std::move(object));
    }

    void addTheirSideOfConflicts()
    {
        Entity layer{{m_ids.take()}, "layer", "Merge conflicts"};
        layer.omitted = true;
        layer.unknownKeys.setJson(conflictsKey, jsonArray(m_report.conflicts));
        add(layer);
        std::map<Id, Id> copies;
        for (const Id id : m_theirs.order) {
            const Id unit = unitOf(m_theirs, id);
            if (!m_conflicted.contains(unit)) {
                continue;
            }
            Object copy = *m_theirs.find(id);
            if (auto* entity = std::get_if<Entity>(&copy); entity != nullptr && entity->isLayer()) {
                // A layer cannot be inside another.
                entity->className = "group";
            }
            identityOf(copy).id = copies[id] = m_ids.take();
            if (auto* brush = std::get_if<Brush>(&copy)) {
                setDrawOrder(*brush, drawOrderOf(std::get<Brush>(*m_theirs.find(id))).place);
            }
            holderOf(copy) = unit == id ? layer.id : copies.at(unit);
            add(std::move(copy));
        }
    }

    const Side& m_base;
    const Side& m_ours;
    const Side& m_theirs;
    FreshIds& m_ids;
    MergedMap& m_report;
    Side m_result;
    /// The units that are in conflict.
    std::set<Id> m_conflicted;
};

Result<Side> readSide(const MapVersion& version)
{
    // With no folder, paths stay as they are written.
    const Result<LoadedMap> loaded = parseMap(version.text, version.file);
    return loaded ? readingFile(version.file, [&] { return Side::read(*loaded, version.text); })
                  : std::unexpected(loaded.error());
}

/// `base` is null when there is none.
MergedMap mergeSides(const Side* base, bool isBaseExact, Side ours, Side theirs)
{
    const Side nothing;
    const Side& common = base != nullptr ? *base : nothing;
    FreshIds ids;
    for (const Side* side : {&common, &std::as_const(ours), &std::as_const(theirs)}) {
        ids.avoid(*side);
    }
    MergedMap merged;
    if (base != nullptr) {
        numberAsInBase(ours, *base, ids, true);
    }
    numberAsInBase(theirs, base != nullptr ? *base : ours, ids, base != nullptr);
    separateIds(base, base != nullptr && isBaseExact, ours, theirs, ids, merged.notes);
    separateNames(common, ours, theirs, merged);
    followRenames(common, ours, theirs);
    followRenames(common, theirs, ours);
    joinLinks(common, ours, theirs);
    merged.text = writeMap(Merger(common, ours, theirs, ids, merged).run().toMap());
    return merged;
}

} // namespace

Result<MergedMap> mergeMaps(const MapVersion& base, const MapVersion& ours, const MapVersion& theirs)
{
    return withinMemory(ours.file, [&]() -> Result<MergedMap> {
        const std::array sides{base.text.empty() ? Side() : readSide(base), readSide(ours), readSide(theirs)};
        if (const auto failed = std::ranges::find(sides, false, &Result<Side>::has_value); failed != sides.end()) {
            return std::unexpected(failed->error());
        }
        Result<MergedMap> merged = readingFile(ours.file, [&] {
            return mergeSides(base.text.empty() ? nullptr : &*sides[0], base.isExact, *sides[1], *sides[2]);
        });
        if (const Result<LoadedMap> read = merged ? parseMap(merged->text, {}) : std::unexpected(merged.error());
            !read) {
            return std::unexpected(Problem{ours.file, 0, "the two sides do not fit together: " + read.error().what});
        }
        return merged;
    });
}

bool holdsMergeConflicts(const Entity& entity)
{
    return entity.unknownKeys.contains(conflictsKey) && entity.isLayer();
}

} // namespace brushwalk
