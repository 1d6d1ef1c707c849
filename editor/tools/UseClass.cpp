#include "editor/tools/UseClass.h"

#include "editor/document/DefinitionEdits.h"

namespace brushwalk {

void useClass(ToolBox& tools, const std::string& className)
{
    Document& document = tools.bench().document;
    const std::shared_ptr<const Definitions> definitions = definitionsOf(document.map());
    const DefinedClass* const defined = definitions->find(className);
    if (defined != nullptr && defined->kind == DefinedClass::Kind::Brushes &&
        entityClassNamed(className).form == Form::Imported) {
        tools.setPlacing({});
        tools.report(setDefinedClassOfBrushes(document, className));
    } else {
        tools.setPlacing(className);
    }
}

} // namespace brushwalk
