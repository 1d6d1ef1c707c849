#include "runtime/render/Batch.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QGeometryRenderer>

namespace brushwalk {
namespace {

using Qt3DCore::QAttribute;
using Qt3DRender::QGeometryRenderer;

template <typename Element>
QByteArray bytesOf(const std::vector<Element>& elements)
{
    return {reinterpret_cast<const char*>(elements.data()), static_cast<qsizetype>(elements.size() * sizeof(Element))};
}

} // namespace

Batch::Batch(const Pipeline& pipeline, Qt3DCore::QEntity* parent, Pass pass)
    : m_pipeline(pipeline), m_parent(parent), m_pass(pass)
{
}

Batch::~Batch()
{
    delete m_entity;
}

void Batch::show(const Mesh& mesh)
{
    if (m_entity == nullptr && !mesh.indices.empty()) {
        createEntity();
    }
    if (m_entity == nullptr) {
        return;
    }
    m_entity->setEnabled(!mesh.indices.empty());
    if (mesh.indices.empty()) {
        return;
    }
    m_vertices->setData(bytesOf(mesh.vertices));
    m_indices->setData(bytesOf(mesh.indices));
    for (QAttribute* attribute : m_renderer->geometry()->attributes()) {
        attribute->setCount(
            static_cast<uint>(attribute->buffer() == m_indices ? mesh.indices.size() : mesh.vertices.size()));
    }
    m_renderer->setVertexCount(static_cast<int>(mesh.indices.size()));
}

void Batch::createEntity()
{
    m_entity = new Qt3DCore::QEntity(m_parent);
    m_renderer = new QGeometryRenderer(m_entity);
    auto* geometry = new Qt3DCore::QGeometry(m_renderer);
    m_vertices = new Qt3DCore::QBuffer(geometry);
    m_indices = new Qt3DCore::QBuffer(geometry);

    const auto describe = [&](const char* name, QAttribute::VertexBaseType type, uint size, uint offset) {
        geometry->addAttribute(new QAttribute(m_vertices, name, type, size, 0, offset, sizeof(Mesh::Vertex), geometry));
    };
    describe("vertexPosition", QAttribute::Float, 3, offsetof(Mesh::Vertex, position));
    describe("vertexNormal", QAttribute::Float, 3, offsetof(Mesh::Vertex, normal));
    describe("vertexColor", QAttribute::UnsignedByte, 4, offsetof(Mesh::Vertex, color));
    describe("vertexStyle", QAttribute::Float, 1, offsetof(Mesh::Vertex, style));
    auto* indices = new QAttribute(m_indices, QAttribute::UnsignedInt, 1, 0, 0, 0, geometry);
    indices->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(indices);

    m_renderer->setGeometry(geometry);
    m_renderer->setPrimitiveType(Pipeline::drawsLines(m_pass) ? QGeometryRenderer::Lines
                                                              : QGeometryRenderer::Triangles);
    m_entity->addComponent(m_renderer);
    m_pipeline.enrol(m_entity, m_pass);
}

} // namespace brushwalk
