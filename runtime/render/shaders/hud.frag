#version 330 core

in vec2 imagePoint;

uniform sampler2D hudImage;

out vec4 fragment;

void main()
{
    fragment = texture(hudImage, imagePoint);
}
