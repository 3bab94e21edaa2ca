package dev.tarn.connectors.samples;

import dev.tarn.api.RowWriter;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.w3c.dom.CDATASection;
import org.w3c.dom.Comment;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/** What the XML extractors share. They fetch no DTD or entity, and give XML as .NET's writer would. */
final class XmlRecords {
    private XmlRecords() {}

    /** One row at a time can be read from it. */
    static XMLStreamReader open(InputStream content) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        return factory.createXMLStreamReader(content);
    }

    static void requireStrings(RowWriter out) {
        for (String column : out.columns()) {
            if (out.classOf(column) != String.class) {
                throw new IllegalArgumentException("the column '" + column + "' must be a string");
            }
        }
    }

    /** What stands within the element whose start the reader is at. It leaves the reader at its end. */
    static String innerXml(XMLStreamReader reader) throws XMLStreamException {
        var xml = new StringBuilder();
        boolean isEmpty = false;
        for (int depth = 0;
                reader.next() != XMLStreamConstants.END_ELEMENT || depth > 0;
                isEmpty = reader.isStartElement()) {
            if (reader.isStartElement()) {
                depth++;
                xml.append('<').append(reader.getLocalName());
                for (int index = 0; index < reader.getAttributeCount(); index++) {
                    String prefix = reader.getAttributePrefix(index);
                    appendAttribute(
                            xml,
                            (prefix.isEmpty() ? "" : prefix + ":") + reader.getAttributeLocalName(index),
                            reader.getAttributeValue(index));
                }
                xml.append('>');
            } else if (reader.isEndElement()) {
                depth--;
                appendEnd(xml, reader.getLocalName(), isEmpty);
            } else if (reader.getEventType() == XMLStreamConstants.COMMENT) {
                xml.append("<!--").append(reader.getText()).append("-->");
            } else if (reader.hasText()) {
                xml.append(escaped(reader.getText()));
            }
        }
        return xml.toString();
    }

    static String innerXml(Node parent) {
        if (!(parent instanceof Element)) {
            return escaped(parent.getTextContent());
        }
        var xml = new StringBuilder();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element) {
                xml.append('<').append(child.getNodeName());
                NamedNodeMap attributes = child.getAttributes();
                for (int index = 0; index < attributes.getLength(); index++) {
                    appendAttribute(
                            xml,
                            attributes.item(index).getNodeName(),
                            attributes.item(index).getNodeValue());
                }
                appendEnd(xml.append('>').append(innerXml(child)), child.getNodeName(), !child.hasChildNodes());
            } else if (child instanceof Comment) {
                xml.append("<!--").append(child.getNodeValue()).append("-->");
            } else if (child instanceof CDATASection) {
                xml.append("<![CDATA[").append(child.getNodeValue()).append("]]>");
            } else if (child instanceof Text && !child.getNodeValue().isBlank()) {
                xml.append(escaped(child.getNodeValue()));
            }
        }
        return xml.toString();
    }

    private static void appendAttribute(StringBuilder xml, String name, String value) {
        xml.append(' ')
                .append(name)
                .append("=\"")
                .append(escaped(value).replace("\"", "&quot;"))
                .append('"');
    }

    private static void appendEnd(StringBuilder xml, String name, boolean isEmpty) {
        if (isEmpty) {
            xml.insert(xml.length() - 1, " /");
        } else {
            xml.append("</").append(name).append('>');
        }
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
