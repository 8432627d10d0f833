import {
  Alert,
  Button,
  Cascader,
  DatePicker,
  Dropdown,
  Form,
  Input,
  InputNumber,
  Modal,
  Popconfirm,
  Radio,
  Select,
  Space,
  Switch,
  Table,
  Transfer,
  TreeSelect,
  Upload,
} from 'antd';
import { useState } from 'react';
import { countries, people, ROLES, TAGS } from '../records.js';
import { mount, save } from './shell.jsx';

const options = (labels) => labels.map((label) => ({ label, value: label }));
const tree = (branches) =>
  Object.entries(branches).map(([label, leaves]) => ({ label, value: label, children: options(leaves) }));
const day = (date) => date.format('YYYY-MM-DD');

/** A page that is one form. Each field is its label, its control, and any more props of its item. */
const formPage =
  (what, fields, convert = (values) => values) =>
  () => (
    <Form layout="vertical" onFinish={(values) => save(what, convert(values))}>
      {Object.entries(fields).map(([name, [label, Control, props, item]]) => (
        <Form.Item key={name} name={name} label={label} {...item}>
          <Control {...props} />
        </Form.Item>
      ))}
      <Button type="primary" htmlType="submit">
        Submit
      </Button>
    </Form>
  );

const Attach = (props) => (
  <Upload {...props} beforeUpload={() => false}>
    <Button>Choose a file</Button>
  </Upload>
);

function Members() {
  const [editing, setEditing] = useState();
  const [form] = Form.useForm();
  const items = ['Suspend', 'Promote'].map((key) => ({ key, label: key }));
  const actions = (_, { name, email }) => (
    <Space>
      <Button type="link" onClick={() => setEditing({ name, email })}>
        Edit
      </Button>
      <Popconfirm title="Delete this member?" okText="Yes" onConfirm={() => save('delete', { name })}>
        <Button type="link">Delete</Button>
      </Popconfirm>
      <Dropdown menu={{ items, onClick: ({ key }) => save(key, { name }) }}>
        <Button type="link">More</Button>
      </Dropdown>
    </Space>
  );
  const columns = [
    { title: 'Name', dataIndex: 'name', sorter: (a, b) => a.name.localeCompare(b.name) },
    { title: 'Email', dataIndex: 'email' },
    { title: 'Role', dataIndex: 'role' },
    { title: 'Actions', render: actions },
  ];
  const finish = (values) => save('edit', { name: editing.name, ...values }).then(() => setEditing());
  return (
    <>
      <Table size="small" rowKey="id" columns={columns} dataSource={people} />
      <Modal
        title="Edit member"
        open={Boolean(editing)}
        onOk={form.submit}
        onCancel={() => setEditing()}
        destroyOnHidden
      >
        <Form form={form} initialValues={editing} onFinish={finish}>
          <Form.Item name="email" label="Email">
            <Input />
          </Form.Item>
        </Form>
      </Modal>
    </>
  );
}

const money = {
  style: { width: 200 },
  formatter: (value) => `$ ${value}`.replace(/\B(?=(\d{3})+(?!\d))/g, ','),
  parser: (text) => text.replace(/[$\s,]/g, ''),
};
const places = tree({ Europe: ['Lisbon', 'Vienna'], Asia: ['Osaka', 'Hanoi'], Africa: ['Accra', 'Cairo'] });
const units = tree({ Commercial: ['Sales', 'Support'], Product: ['Design', 'Research'] });
const reviewers = { dataSource: people.slice(0, 7), rowKey: ({ name }) => name, render: ({ name }) => name };
const files = { valuePropName: 'fileList', getValueFromEvent: ({ fileList }) => fileList };

mount(
  {
    Members,
    Account: formPage('account', {
      name: ['Full name', Input, {}, { rules: [{ required: true }] }],
      role: ['Role', Select, { options: options(ROLES) }],
      billing: ['Billing', Radio.Group, { options: options(['Monthly', 'Yearly']), optionType: 'button' }],
      active: ['Active', Switch, {}, { initialValue: false }],
    }),
    Address: formPage('address', { country: ['Country', Select, { options: options(countries), showSearch: true }] }),
    Keywords: formPage('keywords', { tags: ['Tags', Select, { options: options(TAGS), mode: 'tags' }] }),
    Invoice: formPage(
      'invoice',
      { amount: ['Amount', InputNumber, money], due: ['Due date', DatePicker] },
      ({ amount, due }) => ({ amount, due: day(due) }),
    ),
    Report: formPage('report', { period: ['Period', DatePicker.RangePicker] }, ({ period }) => ({
      period: period.map(day),
    })),
    Office: formPage('office', {
      place: ['Location', Cascader, { options: places }],
      unit: ['Unit', TreeSelect, { treeData: units, treeDefaultExpandAll: true }],
    }),
    Verify: formPage('verify', { code: ['Code', Input.OTP] }),
    Review: formPage('review', { reviewers: ['Reviewers', Transfer, reviewers, { valuePropName: 'targetKeys' }] }),
    Expense: formPage('expense', { receipt: ['Receipt', Attach, {}, files] }, ({ receipt }) => ({
      files: receipt?.map(({ name }) => name),
    })),
  },
  ({ children }) => <Alert type="success" title={children} />,
);
