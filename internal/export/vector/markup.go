package vector

import (
	"bytes"
	"encoding/xml"
)

// markup is XML. Attributes are given as names and values in turn, and those with no value are left out.
type markup struct{ bytes.Buffer }

func (m *markup) tag(name, end string, attributes []string) {
	m.WriteString("<" + name)
	for i := 0; i < len(attributes); i += 2 {
		if value := attributes[i+1]; value != "" {
			m.WriteString(" " + attributes[i] + `="`)
			m.escape(value)
			m.WriteByte('"')
		}
	}
	m.WriteString(end)
}

func (m *markup) escape(text string) { _ = xml.EscapeText(m, []byte(text)) } // a buffer takes all

func (m *markup) open(name string, attributes ...string)  { m.tag(name, ">\n", attributes) }
func (m *markup) empty(name string, attributes ...string) { m.tag(name, "/>\n", attributes) }
func (m *markup) close(name string)                       { m.WriteString("</" + name + ">\n") }

func (m *markup) withText(name, text string, attributes ...string) {
	m.tag(name, ">", attributes)
	m.escape(text)
	m.close(name)
}
