#include "editor/document/DefinitionEdits.h"

#include "editor/document/EntityEdits.h"
#include "editor/document/Transaction.h"
#include "runtime/base/Paths.h"

namespace brushwalk {

Result<Definitions> addDefinitions(Document& document, const std::filesystem::path& file)
{
    const std::filesystem::path whole = wholePathOf(file);
    Definitions definitions = readDefinitions(std::array{whole});
    if (!definitions.failures.empty()) {
        return std::unexpected(definitions.failures.front());
    }
    if (definitions.classes.empty()) {
        return std::unexpected(Problem{whole.string(), 0, "defines no entity class"});
    }
    Look look = document.map().look();
    std::erase(look.definitions, whole);
    look.definitions.push_back(whole);
    document.edit(Document::tr("Load Entity Definitions"), {.look = look});
    return definitions;
}

void removeDefinitions(Document& document, const std::filesystem::path& file)
{
    Look look = document.map().look();
    std::erase(look.definitions, file);
    document.edit(Document::tr("Remove Entity Definitions"), {.look = look});
}

Result<void> setDefinedClassOfBrushes(Document& document, const std::string& className)
{
    if (!hasBrushesIn(document.map(), document.selection())) {
        return refusal("A " + className + " is made of brushes. Select them first");
    }
    const Entity* const held = entityInHand(document);
    const Entity before = held != nullptr ? *held : Entity{};
    Transaction transaction(document, Document::tr("Make Entity"));
    setClassOfBrushes(document, className);
    if (const Entity* made = entityInHand(document)) {
        Entity entity = *made;
        startAsDefined(document.map(), entity);
        entity.name = entity.id == before.id ? before.name : entity.name;
        MapChange change;
        change.put(std::move(entity));
        document.edit({}, change);
    }
    transaction.commit();
    return {};
}

} // namespace brushwalk
