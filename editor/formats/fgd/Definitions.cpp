#include "editor/formats/fgd/Definitions.h"

#include "editor/formats/fgd/FgdSyntax.h"
#include "editor/formats/quake/QuakeLexer.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/Lights.h"

#include <mutex>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

constexpr int deepestInheritance = 64;

/// A key replaces an earlier one of the same name, except that lists of flags are merged.
void mergeKey(std::vector<DefinedKey>& keys, DefinedKey key)
{
    const auto old =
        std::ranges::find_if(keys, [&](const DefinedKey& each) { return equalIgnoringCase(each.name, key.name); });
    if (old == keys.end()) {
        keys.push_back(std::move(key));
        return;
    }
    if (old->type == DefinedKey::Type::Flags && key.type == old->type) {
        for (const DefinedKey::Option& flag : old->options) {
            if (std::ranges::count(key.options, flag.bit(), &DefinedKey::Option::bit) == 0) {
                key.options.push_back(flag);
            }
        }
        std::ranges::stable_sort(key.options, {}, &DefinedKey::Option::bit);
    }
    *old = std::move(key);
}

class Reader {
public:
    Definitions run(std::span<const fs::path> files)
    {
        for (const fs::path& file : files) {
            read(file, m_result.failures);
        }
        for (const auto& [name, stated] : m_stated) {
            if (stated.content.own.kind != DefinedClass::Kind::Base) {
                m_result.classes.emplace(name, *whole(name, 0));
            }
        }
        return std::move(m_result);
    }

private:
    struct Stated {
        FgdClass content;
        Problem place;
        /// While it is being resolved this has only the class's own parts, which stops a cycle of base classes.
        std::optional<DefinedClass> whole;
    };

    void read(const fs::path& file, std::vector<Problem>& problems)
    {
        const auto isSame = [&](const fs::path& other) {
            std::error_code ignored;
            return other == file || fs::equivalent(other, file, ignored);
        };
        if (std::ranges::any_of(m_result.files, isSame)) {
            return;
        }
        m_result.files.push_back(file);
        const Result<std::string> text = readTextFile(file);
        std::vector<Problem> skipped;
        const Result<std::vector<FgdStatement>> statements =
            text ? readingFile(file.string(), [&] { return parseFgd(*text, skipped); }) : std::unexpected(text.error());
        if (!statements) {
            problems.push_back(statements.error());
            return;
        }
        for (const Problem& slip : skipped) {
            m_result.warnings.push_back({file.string(), slip.line, slip.what});
        }
        for (const auto& [line, content] : *statements) {
            if (const auto* stated = std::get_if<FgdClass>(&content)) {
                add({*stated, {file.string(), line}});
            } else {
                const std::string& named = std::get<FgdInclude>(content).file;
                read(findFile(named, folderOf(file)).value_or(pathIn(folderOf(file), named)), m_result.warnings);
            }
        }
    }

    void add(Stated stated)
    {
        const std::string name = lowerCase(stated.content.own.name);
        const bool isBase = stated.content.own.kind == DefinedClass::Kind::Base;
        m_stated.insert_or_assign(isBase ? baseKey(name) : name, std::move(stated));
    }

    static std::string baseKey(const std::string& name) { return "@" + name; }

    /// Null for a class that no file states.
    const DefinedClass* whole(const std::string& key, int depth)
    {
        const auto found = m_stated.find(key);
        if (found == m_stated.end() || depth > deepestInheritance) {
            return nullptr;
        }
        Stated& stated = found->second;
        if (stated.whole) {
            return &*stated.whole;
        }
        DefinedClass made = stated.whole.emplace(stated.content.own);
        made.keys.clear();
        for (const std::string& name : stated.content.bases) {
            const DefinedClass* base = whole(baseKey(lowerCase(name)), depth + 1);
            base = base != nullptr ? base : whole(lowerCase(name), depth + 1);
            if (base == nullptr) {
                stated.place.what = "the base " + inQuotes(name) + " of " + inQuotes(made.name) + " is not defined";
                m_result.warnings.push_back(stated.place);
                continue;
            }
            made.color = made.color ? made.color : base->color;
            made.box = made.box ? made.box : base->box;
            made.model = made.model.empty() ? base->model : made.model;
            std::ranges::for_each(base->keys, [&](const DefinedKey& each) { mergeKey(made.keys, each); });
        }
        std::ranges::for_each(stated.content.own.keys, [&](const DefinedKey& each) { mergeKey(made.keys, each); });
        return &stated.whole.emplace(std::move(made));
    }

    /// By name in lower case. Base classes have names of their own, since `light` may have the base `Light`.
    std::map<std::string, Stated> m_stated;
    Definitions m_result;
};

using Stamps = std::vector<std::pair<fs::file_time_type, std::uintmax_t>>;

Stamps stampsOf(std::span<const fs::path> files)
{
    Stamps stamps;
    std::error_code ignored;
    for (const fs::path& file : files) {
        stamps.emplace_back(fs::last_write_time(file, ignored), fs::file_size(file, ignored));
    }
    return stamps;
}

} // namespace

std::uint32_t DefinedKey::Option::bit() const
{
    const double number = parseNumber(value).value_or(0);
    return number > 0 && number <= UINT32_MAX ? static_cast<std::uint32_t>(number) : 0;
}

bool DefinedKey::namesTarget() const
{
    // Many files give these keys a plain type, and number them: target2.
    const std::string stem = lowerCase(name.substr(0, name.find_last_not_of("0123456789") + 1));
    return type == Type::Target || (type == Type::Text && (stem == "target" || stem == "killtarget"));
}

const DefinedKey* DefinedClass::key(std::string_view keyName) const
{
    const auto found =
        std::ranges::find_if(keys, [&](const DefinedKey& each) { return equalIgnoringCase(each.name, keyName); });
    return found == keys.end() ? nullptr : &*found;
}

const DefinedClass* Definitions::find(std::string_view name) const
{
    const auto found = classes.find(lowerCase(name));
    return found == classes.end() ? nullptr : &found->second;
}

const DefinedClass* Definitions::describing(const Entity& entity) const
{
    const DefinedClass* const defined = find(entity.className);
    const EntityClass& own = entity.definition();
    if (defined == nullptr || own.form == Form::Imported || hasImportedLightKeys(entity)) {
        return defined;
    }
    const std::vector<KeyValues::Entry>& given = entity.properties.entries();
    const bool hasOwnKey = std::ranges::any_of(given, [&](const auto& each) { return own.key(each.key) != nullptr; });
    return !hasOwnKey && !given.empty() && entity.name.empty() ? defined : nullptr;
}

std::optional<Bounds> Definitions::boxOf(const Map& map, const Entity& entity) const
{
    const DefinedClass* const defined = describing(entity);
    if (defined == nullptr || !defined->box || entity.role() == Role::Spawn || !map.markerBounds(entity)) {
        return std::nullopt;
    }
    return defined->box->moved(entity.origin());
}

std::vector<const DefinedClass*> Definitions::offered() const
{
    std::vector<const DefinedClass*> found;
    for (const auto& [name, defined] : classes) {
        if (name != "worldspawn" && entityClassNamed(name).form == Form::Imported) {
            found.push_back(&defined);
        }
    }
    return found;
}

Definitions readDefinitions(std::span<const fs::path> files)
{
    return Reader().run(files);
}

std::shared_ptr<const Definitions> definitionsOf(const Map& map)
{
    static std::mutex guard;
    static std::vector<fs::path> listed;
    static Stamps stamps;
    static std::shared_ptr<const Definitions> last;
    const std::scoped_lock lock(guard);
    if (last == nullptr || listed != map.definitionFiles() || stamps != stampsOf(last->files)) {
        listed = map.definitionFiles();
        last = std::make_shared<const Definitions>(readDefinitions(listed));
        stamps = stampsOf(last->files);
    }
    return last;
}

std::vector<fs::path> definitionFilesBeside(const Map& map)
{
    // The value reads "builtin:Quake.fgd" or "external:C:/games/mod.fgd".
    const Entity* const world = map.worldspawn();
    const std::string named = world != nullptr ? world->properties.text("_tb_def").value_or("") : "";
    if (const auto found = findFile(named.substr(named.find(':') + 1), map.folder);
        found && hasExtension(*found, ".fgd")) {
        return {*found};
    }
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(map.folder, error); !error && entry != fs::end(entry); entry.increment(error)) {
        if (hasExtension(entry->path(), ".fgd")) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

void startAsDefined(const Map& map, Entity& entity)
{
    const std::shared_ptr<const Definitions> definitions = definitionsOf(map);
    const DefinedClass* const defined = definitions->find(entity.className);
    if (defined == nullptr || entity.definition().form != Form::Imported) {
        return;
    }
    entity.name.clear();
    for (const DefinedKey& key : defined->keys) {
        std::uint32_t bits = 0;
        for (const DefinedKey::Option& option : key.options) {
            bits |= option.startsSet ? option.bit() : 0;
        }
        if (bits != 0 && !entity.properties.contains(key.name)) {
            entity.properties.setJson(key.name, toJson(std::to_string(bits)));
        }
    }
}

} // namespace brushwalk
