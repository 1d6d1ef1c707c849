#version 330 core

uniform vec4 tintColor;

out vec4 fragment;

void main()
{
    fragment = tintColor;
}
