#include "runtime/render/Batch.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QMaterial>

namespace brushwalk {
namespace {

using Qt3DCore::QAttribute;
using Qt3DRender::QGeometryRenderer;

} // namespace

Batch::Batch(const Pipeline& pipeline, Qt3DCore::QEntity* parent, Pass pass)
    : m_pipeline(pipeline), m_parent(parent), m_pass(pass)
{
}

Batch::~Batch()
{
    setDrawn(false);
    delete m_entity;
}

void Batch::setDrawn(bool drawn)
{
    if (std::exchange(m_isDrawn, drawn) != drawn) {
        m_pipeline.noteBatch(m_pass, drawn);
    }
}

void Batch::show(const Mesh& mesh)
{
    show(bytesOf(mesh.vertices), bytesOf(mesh.indices));
}

void Batch::show(const QByteArray& vertices, const QByteArray& indices)
{
    if (m_entity == nullptr && !indices.isEmpty()) {
        createEntity();
    }
    if (m_entity == nullptr) {
        return;
    }
    setDrawn(!indices.isEmpty());
    m_entity->setEnabled(m_isDrawn);
    if (indices.isEmpty()) {
        return;
    }
    m_plainVertices = vertices;
    m_isTinted = false;
    m_vertices->setData(vertices);
    m_allIndices = indices;
    m_restriction.reset();
    m_indices->setData(indices);
    const auto indexCount = static_cast<uint>(indices.size() / sizeof(std::uint32_t));
    for (QAttribute* attribute : m_renderer->geometry()->attributes()) {
        attribute->setCount(attribute->buffer() == m_indices
                                ? indexCount
                                : static_cast<uint>(vertices.size() / attribute->byteStride()));
    }
    m_renderer->setVertexCount(static_cast<int>(indexCount));
}

void Batch::erase(std::span<const Range> ranges)
{
    if (!m_isDrawn || ranges.empty()) {
        return;
    }
    auto* const indices = reinterpret_cast<std::uint32_t*>(m_allIndices.data());
    for (const auto& [first, end] : ranges) {
        std::fill(indices + first, indices + end, 0);
    }
    m_restriction.reset();
    m_entity->setEnabled(true);
    m_indices->setData(m_allIndices);
}

void Batch::restrictTo(std::optional<std::vector<Range>> ranges)
{
    if (!m_isDrawn || m_restriction == ranges) {
        return;
    }
    m_restriction = std::move(ranges);
    m_entity->setEnabled(drawCalls() > 0);
    if (!m_restriction) {
        m_indices->setData(m_allIndices);
    } else if (!m_restriction->empty()) {
        // The rest is left blank: another count would have Qt3D prepare every batch of the scene anew.
        QByteArray bytes(m_allIndices.size(), 0);
        const auto* const all = reinterpret_cast<const std::uint32_t*>(m_allIndices.constData());
        auto* next = reinterpret_cast<std::uint32_t*>(bytes.data());
        for (const auto& [first, end] : *m_restriction) {
            next = std::copy(all + first, all + end, next);
        }
        m_indices->setData(bytes);
    }
}

void Batch::tint(std::span<const Range> ranges, Color color, double share)
{
    if (!m_isDrawn || (!std::exchange(m_isTinted, !ranges.empty()) && ranges.empty())) {
        return;
    }
    static_assert(offsetof(SurfaceVertex, tint) == offsetof(Mesh::Vertex, color));
    QByteArray bytes = m_plainVertices;
    const auto* const indices = reinterpret_cast<const std::uint32_t*>(m_allIndices.constData());
    const std::array wanted{color.red, color.green, color.blue};
    const auto weight = static_cast<int>(share * 256);
    for (const auto& [first, end] : ranges) {
        // An object's vertices stand together. One that has been erased has none.
        const auto [least, most] = std::ranges::minmax(std::span(indices + first, indices + end));
        auto* const data = reinterpret_cast<std::uint8_t*>(bytes.data()) + offsetof(Mesh::Vertex, color);
        for (std::size_t vertex = least; vertex <= most && least != most; ++vertex) {
            for (std::size_t channel = 0; channel < wanted.size(); ++channel) {
                std::uint8_t& own = data[vertex * sizeof(Mesh::Vertex) + channel];
                own = static_cast<std::uint8_t>((own * (256 - weight) + wanted[channel] * weight) / 256);
            }
        }
    }
    m_vertices->setData(bytes);
}

void Batch::setTextures(Qt3DRender::QParameter* images, Qt3DRender::QParameter* lightmap)
{
    if (m_material == nullptr) {
        return;
    }
    QList<Qt3DRender::QParameter*> wanted{images, lightmap};
    wanted.removeAll(nullptr);
    if (const QList<Qt3DRender::QParameter*> held = m_material->parameters(); held != wanted) {
        std::ranges::for_each(held, [this](auto* parameter) { m_material->removeParameter(parameter); });
        std::ranges::for_each(wanted, [this](auto* parameter) { m_material->addParameter(parameter); });
    }
    m_material->setEffect(m_pipeline.effectOf(m_pass, lightmap != nullptr));
}

void Batch::createEntity()
{
    m_entity = new Qt3DCore::QEntity(m_parent);
    m_renderer = new QGeometryRenderer(m_entity);
    auto* geometry = new Qt3DCore::QGeometry(m_renderer);
    m_vertices = new Qt3DCore::QBuffer(geometry);
    m_indices = new Qt3DCore::QBuffer(geometry);

    static_assert(sizeof(SurfaceVertex) == sizeof(Mesh::Vertex));
    const auto describe = [&](const char* name, QAttribute::VertexBaseType type, uint size, uint offset) {
        geometry->addAttribute(new QAttribute(m_vertices, name, type, size, 0, offset, sizeof(Mesh::Vertex), geometry));
    };
    if (Pipeline::hasTextures(m_pass)) {
        describe("vertexPosition", QAttribute::Float, 3, offsetof(SurfaceVertex, position));
        describe("vertexUv", QAttribute::Float, 2, offsetof(SurfaceVertex, uv));
        describe("vertexLightUv", QAttribute::UnsignedShort, 2, offsetof(SurfaceVertex, lightUv));
        describe("vertexColor", QAttribute::UnsignedByte, 4, offsetof(SurfaceVertex, tint));
        describe("vertexStyle", QAttribute::UnsignedByte, 4, offsetof(SurfaceVertex, layer));
        m_material = new Qt3DRender::QMaterial(m_entity);
    } else {
        describe("vertexPosition", QAttribute::Float, 3, offsetof(Mesh::Vertex, position));
        describe("vertexNormal", QAttribute::Float, 3, offsetof(Mesh::Vertex, normal));
        describe("vertexColor", QAttribute::UnsignedByte, 4, offsetof(Mesh::Vertex, color));
        describe("vertexStyle", QAttribute::Float, 1, offsetof(Mesh::Vertex, style));
    }
    auto* indices = new QAttribute(m_indices, QAttribute::UnsignedInt, 1, 0, 0, 0, geometry);
    indices->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(indices);

    m_renderer->setGeometry(geometry);
    m_renderer->setPrimitiveType(Pipeline::drawsLines(m_pass) ? QGeometryRenderer::Lines
                                                              : QGeometryRenderer::Triangles);
    // Components are added last: Qt3D copies the entity to its back end at the first component, and overlooks nodes
    // that come just after.
    m_entity->addComponent(m_renderer);
    if (m_material != nullptr) {
        m_entity->addComponent(m_material);
    }
    m_pipeline.enrol(m_entity, m_pass);
}

} // namespace brushwalk
